"""The views of the GM's table, and starting a campaign."""
