"""Tickets: matters that the bot hands to a team.

Anything may open one through `opening`. Each is a stream, whose `worker` takes the team's buttons and makes it climb;
`desk` is a ticket during a turn, and `relay` passes messages between the team's thread and the requester.
`letters` is its mail, and `briefing` has what the team's agent adds to it.
"""
