"""Where the values of a write are said, in any spoken form. A reading gives their roles."""
