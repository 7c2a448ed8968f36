"""An airline: book, change and cancel reservations, add bags, compensate."""
