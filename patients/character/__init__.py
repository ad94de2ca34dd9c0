"""The dialogs that open on one character, or on several."""
