"""The library's pages: the list, the editor and the stat block."""
