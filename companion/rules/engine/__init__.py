"""Dice, questions and the step runner. Knows no particular game."""
