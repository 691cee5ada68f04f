"""`play`: a prompt on a terminal (`writing`), or menus alone from a pipe (`menus_only`)."""
