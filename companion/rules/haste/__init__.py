"""Haste, by M. P. Soulier (1995), and the pool-dice game under it."""
