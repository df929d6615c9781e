"""Bots that play a game as people do: by moving simulated magnets, and pressing buttons."""
