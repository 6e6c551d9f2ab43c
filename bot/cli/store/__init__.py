"""`sayso store`: the `commands`, and the `transfers` that they make."""
