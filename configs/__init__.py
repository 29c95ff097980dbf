"""Shipped rules, scenarios, builds, army books and settings."""
