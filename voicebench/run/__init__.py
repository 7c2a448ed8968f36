"""Many calls: the plan, workers and the run folder."""
