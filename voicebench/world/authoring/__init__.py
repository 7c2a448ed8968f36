"""Helpers for the scripts that generate a domain's data and tasks."""
