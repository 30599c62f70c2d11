"""Creatures as other programs keep them, in JSON or YAML."""
