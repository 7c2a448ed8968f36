"""Synthesis, recognition, voice activity and spoken forms."""
