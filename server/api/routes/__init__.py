"""The handlers of the HTTP routes. `server/api/operations.py` gives each its path and who may use it."""
