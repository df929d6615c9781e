"""What both games share: figures, gear, positions, tasks and objectives."""
