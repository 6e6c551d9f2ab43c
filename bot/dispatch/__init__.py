"""From a stream that has mail to a finished turn, when things go badly too.

The `dispatcher` gives each stream to its worker, and drains. The `pool` bounds how many conversations are worked on at
once, and `triage` says who goes first and who is told to come back. `suspects` finds the mail that breaks a worker or
the process, `stalls` interrupts a turn that has stopped the event loop, and `aside` puts such mail out of the way.
"""
