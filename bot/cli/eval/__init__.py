"""`sayso eval`: the product's own code, measured on `labelled` data."""
