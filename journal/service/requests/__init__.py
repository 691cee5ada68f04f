"""Every command, declared once: what it takes, which use case it calls, and what it answers."""
