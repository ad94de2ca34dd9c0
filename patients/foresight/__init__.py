"""Odds, prognoses and Patch up's plan, on pages and in the API."""
