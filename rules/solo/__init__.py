"""What stands in for a GM: the oracle and random tables."""
