"""A chapter of the journal retold, for the GM and for the players."""
