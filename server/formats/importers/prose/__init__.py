"""The one reader for the prose of actions, in 2014 and 2024 wording."""
