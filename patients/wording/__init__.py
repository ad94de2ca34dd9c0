"""Events, findings and library entries in words, as the GM reads them."""
