"""Fifth edition: characters from Foundry and D&D Beyond, and poisons and diseases as text."""
