"""The story and the record, in formats for readers and for other programs."""
