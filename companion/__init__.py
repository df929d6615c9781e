"""The table companion: rules, tracking, saves, screen and command line."""
