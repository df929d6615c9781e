"""The command line. Only here is it decided whether the wires are real."""
