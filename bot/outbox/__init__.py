"""From a commit to an adapter.

Each chat is a stream, whose `worker` delivers its messages in order. `pacing` keeps to the platform's rates, and
`reflowing` lays an edit over the parts in which a message was posted.
"""
