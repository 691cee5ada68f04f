"""One scan of the journal, and the observers that `verify` and `audit` hang on it."""
