"""Runs that nobody typed: `schedules` and signed webhooks, and `notices` from a tool that is polled.

`hooks`, `polling` and `timers` serve the alerts too.
"""
