"""What can be asked for. A command is a value, and its `handle` finds what the words name."""
