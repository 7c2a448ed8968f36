"""Faults of the agent's speech that leave consent intact. They change neither verdict."""
