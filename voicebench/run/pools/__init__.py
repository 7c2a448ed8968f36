"""Where calls are placed: in processes on this machine, or on a Ray cluster."""
