"""Fifth-edition characters, read from the files that other programs save."""
