from django.dispatch import Signal

# Sent when a co-GM leaves or is removed, inside that transaction. It has `campaign`, and
# `digests`: those of the links that the GM was shown, which must stop working.
gm_left = Signal()
