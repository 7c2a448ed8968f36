"""The facts of a call, and how they are stored."""
