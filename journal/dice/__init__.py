"""Where faces come from: chance, a hand, a seal, or an undone roll."""
