"""Typed commands: their grammar, their reader and their completion."""
