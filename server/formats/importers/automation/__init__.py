"""From the prose that a creature holds to spells, features and nodes that play by rule.

It reads a finished creature, and not a file, so a creature that release 0.1 imported gains the same.
"""
