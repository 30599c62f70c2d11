"""The HTTP routes. `app.py` imports every module here, which enters them in `routing.OPERATIONS`."""
