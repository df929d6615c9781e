"""The sources from which the board's fabrication, cutting and print files are made."""
