"""One running game: answers go in, through the rules and into the journal; views come out."""
