"""The builder's tools, free of any interface. Each hears a board's events, and is ticked."""
