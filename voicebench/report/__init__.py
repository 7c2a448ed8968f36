"""Tables, pages and exports."""
