"""Lengths of game time, and dates."""
