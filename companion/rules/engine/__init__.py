"""Dice, questions, wording and the step runner. Knows no particular game."""
