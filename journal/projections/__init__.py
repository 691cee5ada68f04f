"""The views: what must be found quickly, however long the journal grows.

Each is a function of the events alone, so any of them can be rebuilt.
"""
