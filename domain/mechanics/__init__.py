"""What every rule system shares: one module for each mechanic."""
