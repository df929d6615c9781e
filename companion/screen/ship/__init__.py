"""Pictures of a ship and the figures in it."""
