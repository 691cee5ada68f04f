"""What can be read. Nothing here writes."""
