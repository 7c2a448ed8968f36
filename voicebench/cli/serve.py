"""`voicebench serve`: the reference agent, on a websocket."""

from voicebench.reference.command import add_arguments, main

__all__ = ["add_arguments", "main"]
