"""Reading creatures from the files that DMs bring. `formats.read_creatures` is the way in.

Each foreign format fills a `Draft`, and `assembly` makes a creature of it, with one reader for all prose.
"""
