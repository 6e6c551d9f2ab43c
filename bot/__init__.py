"""The running bot: the store, the stream workers, cards, tickets, the outbox, the server and the command line.

The modules here are what its rooms share. The `runtime` starts a worker for each kind of `streams`. A worker has the
`services`, and in one `turn` reads `mail` and adds to the `journal`.
"""
