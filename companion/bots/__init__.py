"""Answerers that play a side, and the playtest lab. They ask the rules for legality and odds."""
