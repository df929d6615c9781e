"""The journal of a game."""
