"""New skills and random parties, each fixed by a seed."""
