"""The playtest lab: many games between bots, and what they add up to."""
