"""Names, numbers and text, cleaned as people type them."""
