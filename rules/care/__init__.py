"""What every action shares: starting and finishing, odds, advice and standing orders."""
