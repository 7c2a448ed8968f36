"""Tasks from a spreadsheet, a row each."""
