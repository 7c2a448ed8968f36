"""`module:factory`: an agent that is a Python object."""
