"""The screens before and between games."""
