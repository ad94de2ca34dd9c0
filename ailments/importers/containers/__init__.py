"""Files that hold text or tables in a wrapping of their own. A library opens each."""
