"""From cell changes to which miniature stands where, and what is in doubt. Knows no rules."""
