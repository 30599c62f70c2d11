"""Putting an earlier action right, by new events."""
