"""Reading phone steps from an agent's words by rule."""

from .instructions import Listener

__all__ = ["Listener"]
