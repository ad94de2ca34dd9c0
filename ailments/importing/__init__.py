"""Bringing characters and ailments into a campaign, on a page or through the API."""
