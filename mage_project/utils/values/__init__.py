"""Numbers, dates and months as people spell them."""
