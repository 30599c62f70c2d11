"""Small numbers, as prose spells them."""

WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
TIMES = ("once", "twice", "thrice")
BY_WORD = {"a": 1, "an": 1} | {word: count for row in (WORDS, TIMES) for count, word in enumerate(row, 1)}


def count_of(words: str) -> int:
    """`3`, `twice`, `four times`."""
    word = words.lower().split()[0]
    return BY_WORD.get(word) or int(word)
