"""What the GM types in a row's small field.

`readings.read` makes one command of it or asks what is meant, and `line.foretell` says what that
command would do. A line goes through these steps:

1. `sayings`, `injuries`, `remedies`, `stocks`, `combined` and `conditions` each know some whole
   lines, such as "dead", "potion", "-7 prone" or "raging for 1 minute".
2. `scanning` cuts any other line into a `Phrase` of words. Each has its meaning from the
   `vocabulary`, which is the fixed `spellings` and the names of this campaign.
3. A reader from `changes` or `blows` takes the words that it uses.
4. `causes` has what is left. Plain words are the cause; any word that could change the result
   is queried.

To add grammar, give its words a meaning in `spellings`, and have a reader take them. Until one
does, step 4 queries them.
"""
