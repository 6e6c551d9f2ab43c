"""The web console, on a listener of its own.

`address` says where it is, `passes` signs its links and sessions, and `door` turns away whatever has no login or comes
from another site. `reports` gives the data that the files in pages/ draw. Only the demo adds the `playground`.
"""
