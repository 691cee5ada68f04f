"""The hit-dice skirmish: a d20 for each hit die, and a hit die lost for each hit."""
