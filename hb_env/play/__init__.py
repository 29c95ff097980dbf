"""Playing in the browser: the game in real time, and the server that people join."""
