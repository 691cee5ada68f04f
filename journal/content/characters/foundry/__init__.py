"""Foundry dnd5e actors, whose figures are stored values under active effects."""
