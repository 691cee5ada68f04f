"""Moving a journal between devices and people."""
