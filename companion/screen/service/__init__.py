"""The builder's tools, on the touchscreen."""
