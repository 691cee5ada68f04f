"""Guided play. Each choice becomes a command, which is shown and then run as if it were typed."""
