"""Monsters, and the stat lines that they are read from."""
