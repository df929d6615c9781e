"""The guided first game, free of any interface: its ship, its opponent and its coach."""
