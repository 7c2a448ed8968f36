"""Models behind an OpenAI-compatible endpoint, and what they cost."""
