"""Ailments that run on dice pools, as Etherole writes them."""
