"""Character sheets from other programs: each reader fills a `Sheet`, and `assembly` makes the character."""
