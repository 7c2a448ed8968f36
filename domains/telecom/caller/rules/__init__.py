"""Reading phone steps from an agent's words by rule."""

from .instructions import InstructionReader

__all__ = ["InstructionReader"]
