"""Two-move combat: one character, DCs declared up front, and at most two rolls."""
