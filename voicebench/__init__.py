"""Test customer-service voice agents with simulated phone calls."""
