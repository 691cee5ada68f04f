"""`play`: a prompt on a terminal (`desk`), and menus from a pipe (`game`). Both run commands."""
