"""The one reader, which turns a history into the parts of a story. Each format styles them."""
