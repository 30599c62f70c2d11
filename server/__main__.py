"""`python -m server` is the `roundkeeper` command."""

from server.cli import main

main(prog_name="roundkeeper")
