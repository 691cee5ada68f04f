"""A folder of linked pages: one for each play session, card and character."""
