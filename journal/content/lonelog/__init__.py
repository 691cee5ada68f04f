"""Reading a log in Lonelog, the notation by Roberto Bisceglie."""
