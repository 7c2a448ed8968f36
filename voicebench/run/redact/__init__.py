"""`--redact`: calls are placed and scored outside the run's folder, which gets only masked copies."""
