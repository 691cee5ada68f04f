"""Answers as rows of text, for people who type commands. Rows know no width, and no colours."""
