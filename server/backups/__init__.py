"""Backing up, restoring and purging a whole store."""
