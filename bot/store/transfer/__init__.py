"""Backups, restores and moves. Each is the same rows, read from one place and loaded into another."""
