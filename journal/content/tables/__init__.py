"""Reading a random table from text, Markdown or CSV."""

from tarry.journal.content.tables.reader import TableRead, read_table

__all__ = ["TableRead", "read_table"]
