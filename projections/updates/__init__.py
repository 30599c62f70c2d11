"""From one view to the next: each audience's positions, log and changes."""
