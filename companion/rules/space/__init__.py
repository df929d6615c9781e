"""Cubes, faces and cells, and how things are measured among them."""
