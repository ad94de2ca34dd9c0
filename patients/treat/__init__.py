"""What the GM is offered to do for a patient."""
