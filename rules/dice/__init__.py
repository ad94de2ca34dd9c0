"""Dice with no game around them: expressions, checks, bonuses, and where faces come from."""
