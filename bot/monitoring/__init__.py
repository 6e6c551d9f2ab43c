"""How the bot itself is doing: figures counted from the journal's events, as metrics, spans and incidents.

Each replica counts what it commits (meter) and posts that to one stream, which adds it to the store (history).
"""
