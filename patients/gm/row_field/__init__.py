"""What the GM types in a row's small field.

`terms` cuts the text into amounts and words, `vocabulary` says what a word means, `readings` makes one command of
them or refuses, and `line` says what that command would do.
"""
