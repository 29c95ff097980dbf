"""HeroBattle parties, judged by real matches."""
