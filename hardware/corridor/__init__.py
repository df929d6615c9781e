"""The steel, and the plywood frame that holds it. All sizes are in millimetres."""
