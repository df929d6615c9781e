"""The toolkit: drawing, text, controls and input. It knows nothing of the game."""
