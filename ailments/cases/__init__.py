"""The GM's pages for a case, and for groups and crowds."""
