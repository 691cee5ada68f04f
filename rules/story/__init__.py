"""What the story is made of: play sessions, scenes, cards, counts and checks."""
