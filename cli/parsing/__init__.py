"""From the words on the command line to values."""
