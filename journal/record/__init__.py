"""An open journal, and every way of reading its entries: for its holder, or for a seat."""
