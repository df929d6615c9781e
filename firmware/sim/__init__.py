"""Simulated wires, chips, magnets and hands. The real driver and scanner run on top of them."""
