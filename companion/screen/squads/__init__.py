"""Building, importing and keeping squads."""
