"""Dice: expressions, rolls and their exact chances."""
