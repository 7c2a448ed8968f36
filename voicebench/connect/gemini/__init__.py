"""`gemini:MODEL`: the Gemini Live protocol."""
