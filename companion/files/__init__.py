"""Every file that people write, turned into checked values."""
