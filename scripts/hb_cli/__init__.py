"""The `hb` command."""
