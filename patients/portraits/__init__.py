"""Characters' portraits: checking and keeping them, and the monogram that stands in for one."""
