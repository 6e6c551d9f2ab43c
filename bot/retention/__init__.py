"""What bounds the store.

`rounds` asks for a pass, which the `worker` makes: it notes the time in the `ledger`, archives the audit trail, and
then deletes what `sweeping` finds too old.
"""
