"""Tasks drafted from calls, for a person to check and edit."""
