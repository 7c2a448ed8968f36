"""Agents that a platform hosts, and that are set up there with their own prompt and tools."""
