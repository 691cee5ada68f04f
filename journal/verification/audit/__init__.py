"""What a GM wants to know of a journal's rolls. Nothing here writes."""
