"""What the GM types in a row's small field.

`readings` makes one command of it or refuses, and `line` says what that command would do. `sayings`, `remedies` and
`stocks` each know some whole lines. Any other is cut into amounts and words by `terms`, whose meanings `vocabulary`
has; `blows` reads damage and healing from them.
"""
