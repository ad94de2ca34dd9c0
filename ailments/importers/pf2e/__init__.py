"""Pathfinder 2e: stat blocks, Pathbuilder and Foundry."""
