"""The table: its pages, the server that carries them to phones, and the pocket that needs none."""
