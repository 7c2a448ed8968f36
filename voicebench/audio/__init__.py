"""Frames, codecs, the playout buffer and the phone line."""
