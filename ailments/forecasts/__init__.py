"""A group's outbreak so far, and what may come of it."""
