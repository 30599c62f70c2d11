"""The HTTP routes. `server/api/operations.py` gathers them."""
