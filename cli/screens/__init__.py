"""What each screen says, as rows. They know nothing of the terminal's width or colours."""
