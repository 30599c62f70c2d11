"""The rules of a fight, as pure functions on frozen data."""
