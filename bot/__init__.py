"""Tarry in Discord. Seats decide who may do what, and the post composer writes the messages."""
