"""Warhammer Fantasy Battle armies."""
