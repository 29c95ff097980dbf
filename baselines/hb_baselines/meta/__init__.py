"""The game of parties against parties, solved by a double oracle: `hb party meta`."""
