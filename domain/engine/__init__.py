"""What every rule runs on: a decision, its procedures, and the modifiers and triggers of a rule system."""
