"""Bounds on what a user may send. Each is well above what a real table needs."""

COMBATANTS = 500
PARTY = 500
NUMBER = 9_999_999
BONUS = 999
DICE = 500
SIDES = 1_000
FACES = 2_000
TERMS = 40
NAME = 80
EXPRESSION = 200
LINE = 300
NOTES = 10_000
ITEMS = 100
NODES = 10
LEVEL = 30
PROMPTS = 1_000
