from django.dispatch import Signal

# Sent with `campaign` and `game` after each command, undo and redo, inside its transaction.
played = Signal()
