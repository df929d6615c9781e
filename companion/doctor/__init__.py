"""What stands between this computer and a game, and how to mend it."""
