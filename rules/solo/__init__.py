"""What stands in for a GM: the oracle, random tables and counts."""
