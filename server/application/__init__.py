"""Tables and fights while the server runs: who is connected, and what is pushed to them."""
