"""Domains, typed tools, state and tasks."""
