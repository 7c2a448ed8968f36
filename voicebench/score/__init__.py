"""Pure functions from a call's log to its scores."""
