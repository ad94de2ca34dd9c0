"""Characters and library entries out of the files and text that GMs already have. Nothing here touches the database.

`formats.py` tells a format from its content, and is the place to start reading.
"""

from .formats import read

__all__ = ["read"]
