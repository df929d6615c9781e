"""The tile and the hub, described in Python and written out as ordinary KiCad projects."""
