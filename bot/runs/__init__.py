"""What the console and `sayso runs` show. It is worked out from the store when asked for, so no commit pays for it.

`shapes` has the values, and `sources.Sources` is what each function reads from.
"""
