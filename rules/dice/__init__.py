"""Dice: how the rules ask for them, and how people write them."""
