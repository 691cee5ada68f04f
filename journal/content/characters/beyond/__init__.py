"""D&D Beyond characters, whose figures are a base and a list of modifiers."""
