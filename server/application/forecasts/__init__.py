"""Playing a forecast's fights in child processes, so that no table waits for them."""
