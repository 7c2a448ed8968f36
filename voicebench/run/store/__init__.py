"""The run folder: its files, starting or resuming it, and filing each call."""
