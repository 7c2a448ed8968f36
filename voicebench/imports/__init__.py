"""Transcripts, recordings and recorded tool calls from elsewhere, stored as runs."""
