"""The table's pages, as an ASGI app that needs no thread, no socket and no sign-in."""
