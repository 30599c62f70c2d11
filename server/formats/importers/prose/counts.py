"""Small numbers and lengths of time, as prose spells them."""

WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
TIMES = ("once", "twice", "thrice")
NUMBER = rf"{'|'.join(WORDS)}|\d\d?"
BY_WORD = {"a": 1, "an": 1} | {word: count for row in (WORDS, TIMES) for count, word in enumerate(row, 1)}


def count_of(words: str) -> int:
    """`3`, `twice`, `four times`."""
    word = words.lower().split()[0]
    return BY_WORD.get(word) or int(word)


def duration(count: str | int, unit: str) -> str:
    """`1 hour` for "an hour". Nothing for what is instant, or has no number."""
    number, unit = count_of(str(count)), unit.lower().removesuffix("s")
    unit = "minute" if unit == "min" else unit
    is_a_time = number > 0 and unit in ("round", "minute", "hour", "day")
    return f"{number} {unit}{'s' * (number != 1)}" if is_a_time else ""
