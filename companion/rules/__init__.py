"""The rules core: the only place where a rule is computed. No clock, files or chance."""
