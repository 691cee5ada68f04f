"""The bundled figures, and readers for users' files."""
