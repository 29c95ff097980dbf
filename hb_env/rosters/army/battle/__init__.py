"""The battle model: an abstract estimate of a game, with no table and no manoeuvre."""
