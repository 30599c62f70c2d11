"""Reading the printed text of one spell or feature. `reader.read_entry` is the way in."""
