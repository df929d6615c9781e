"""From sensors to settled cell changes. Knows cell names, but no game and no geometry."""
