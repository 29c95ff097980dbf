"""The rules of HeroBattle, compiled. Nothing here knows a skill by name or imports an RL library."""
