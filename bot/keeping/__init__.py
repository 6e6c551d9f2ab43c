"""How long things are kept: the audit trail's chain and archives, and the retention that bounds the store."""
