"""Joining two copies that have both been played on. docs/file-format.md has the rules."""
