"""`sayso runs`: the `commands`, their `queries` of the read model, their `display`, and the `audit` trail's two."""
