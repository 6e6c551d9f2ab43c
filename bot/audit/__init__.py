"""The audit trail: the journal's events as a hash `chain`, its `archives` on disk, and the whole `trail` of both."""
