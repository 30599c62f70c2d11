"""What each audience sees of a fight, rebuilt from its events."""
