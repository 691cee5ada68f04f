"""The aggregates, their invariants and their events. Nothing here knows of the store."""
