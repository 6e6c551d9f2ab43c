"""Changing a workspace while the bot runs: reloading it, trying a new version as a canary or a shadow, and replay."""
