"""Adapters from `Battles` to the interfaces of PettingZoo and Gymnasium. They hold no rule of the game."""
