"""Compares single instructions, run by the interpreter, with AMD's pseudocode for them."""
