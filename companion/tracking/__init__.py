"""Puts names to the magnets on the board, and asks when it cannot. Knows no rules."""
