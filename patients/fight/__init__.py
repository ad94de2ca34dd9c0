"""The GM's side of a fight: starting it, and changing whose turn it is."""
