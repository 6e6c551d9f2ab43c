"""Each command as a user runs it, from its start to its end, on the demo and on a workspace ten times its size."""
