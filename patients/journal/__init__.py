"""The journal's pages, notes and search."""
