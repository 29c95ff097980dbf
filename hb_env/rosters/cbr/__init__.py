"""The reasoning cycle, the case base and the one-step environment, for any kind of roster."""
