"""`make_batch`, and adapters from `Battles` to PettingZoo and Gymnasium. They hold no rule of the game."""
