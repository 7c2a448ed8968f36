"""The audit's rule reader."""
