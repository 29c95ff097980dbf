"""Rosters built by case-based reasoning, after Myrmidia (G. R. Strandbråten, NTNU, 2011)."""
