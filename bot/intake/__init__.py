"""From an adapter to the stream that owns an event.

`host` is what an adapter is given, and `routing` picks the stream. A press finds its way by the message's `prompts`,
or by a card's typed `codes`.
"""
