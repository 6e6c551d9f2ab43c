"""The worker of a conversation's stream.

`worker` reads the mail and steps the runs. A message goes through `listening` to `requests`, which starts a run.
`steps` hands each of the interpreter's commands to `reads`, `computing`, `questions`, `calling` or `writes`. A write
waits on a card in `cards`, comes to `settling` if its outcome is lost, and to `outcomes` once that is known. A run that
cannot reach its answer goes through `undoing` to its `endings`.
"""
