"""Characters: their sheets, and what changes them outside a fight."""
