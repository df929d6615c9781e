"""The pictures in the building guide."""
