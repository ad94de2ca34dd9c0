"""Rows and columns: rosters, sheets of ailments, and tables of injuries."""
