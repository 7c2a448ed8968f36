"""Placing one call: clocks, the voice loop and the text loop."""
