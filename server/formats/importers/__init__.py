"""Reading creatures from the files that DMs bring. `formats.read_creatures` is the entry point.

Each foreign format fills a `Draft`, and `assembly` makes a creature of it.
"""
