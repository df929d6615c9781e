"""Free Fall, by Brian Quirt (1999). Written once, for both dice systems."""
