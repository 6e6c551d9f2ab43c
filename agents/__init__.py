"""Agents: flows and their interpreter, the goal parser, and the rule of who may approve.

The `interpreter` does no I/O: it gives commands, which the bot carries out.

Each folder with an agent.yaml is a bundled agent. It is an ordinary one, loaded just as a workspace's own is.
"""
