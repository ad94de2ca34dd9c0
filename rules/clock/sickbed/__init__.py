"""The work of Patch up, a module for each kind of care. `rules.clock.patch_up` puts them in order."""
