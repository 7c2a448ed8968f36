"""Recordings of real calls, turned into call logs. docs/recordings.md gives the rules."""
