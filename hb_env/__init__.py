"""HeroBattle environments."""
