"""One running game, and its only writer. Joins rules, tracking and saves; offers views."""
