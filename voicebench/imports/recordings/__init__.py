"""Recordings of real calls, turned into call logs. docs/how-to/import-calls.md gives the rules."""
