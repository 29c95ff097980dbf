"""Skills, builds and scenarios: read from files, checked, and packed into the engine's tables."""
