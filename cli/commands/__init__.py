"""A command parses, calls one use case, and replies. It holds no rule and no SQL."""
