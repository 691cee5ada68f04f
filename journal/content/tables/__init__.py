"""Reading a random table from text, Markdown or CSV."""

from journal.content.tables.reader import TableRead, read_table

__all__ = ["TableRead", "read_table"]
