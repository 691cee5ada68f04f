"""Reading every table in a file: a Datasworn package, Foundry RollTables or a Markdown page."""

from tarry.journal.content.books.book import Book
from tarry.journal.content.books.reader import read_book

__all__ = ["Book", "read_book"]
