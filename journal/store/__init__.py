"""One SQLite file: the chained events, which are the promise, and views, which are caches."""
