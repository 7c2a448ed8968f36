"""An online shop: cancel or change pending orders, return or exchange delivered ones."""
