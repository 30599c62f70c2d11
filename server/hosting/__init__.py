"""What stands around the game: who is let in, limits, logs, metrics, starting and stopping."""
