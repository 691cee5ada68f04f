"""What every fight shares, and the three systems."""
