"""Compares seeded C programs, run by the interpreter, with the same programs on the host."""
