"""A forecast, as text for the terminal."""

from collections.abc import Iterator

from projections.forecast.shapes import CharacterForecast, Forecast
from server.cli.columns import aligned


def _percent(chance: float) -> str:
    return f"{100 * chance:.1f}%"


def forecast_lines(name: str, forecast: Forecast) -> Iterator[str]:
    margins = forecast.margins
    chances = [
        ("The party wins", forecast.party_wins, margins.party_wins),
        ("Someone falls", forecast.someone_falls, margins.someone_falls),
        ("Someone dies", forecast.someone_dies, margins.someone_dies),
    ]
    if forecast.cut_off:
        chances.append(("Cut off, with no winner", forecast.cut_off, margins.cut_off))
    rows = [(label, _percent(chance).rjust(6), f"± {100 * margin:.1f}") for label, chance, margin in chances]
    rows.append(("Rounds", f"{forecast.mean_rounds:5.1f}", f"± {margins.mean_rounds:.1f}"))
    yield f"{name}: {forecast.fights:,} fight{'s' * (forecast.fights != 1)}, seed {forecast.seed}\n"
    yield aligned(rows) + "\n"
    heading = ("At the end", "Hit points", "8 fights in 10", "Falls", "Dies", "Spends")
    yield aligned([heading, *map(_character, forecast.characters)]) + "\n"
    yield aligned([("Damage", "A fight"), *((one.name, f"{one.mean:7.1f}") for one in forecast.damage)])
    if forecast.unused:
        yield "\nNever used"
        yield from (f"  {one.name}: {', '.join(one.abilities)}" for one in forecast.unused)
    yield "\nAssumed"
    yield from (f"  {text}" for text in forecast.assumptions)


def _character(who: CharacterForecast) -> tuple[str, ...]:
    return (
        who.name,
        f"{who.mean_hit_points:.0f} of {who.max_hit_points}",
        f"{who.low} to {who.high}",
        _percent(who.falls),
        _percent(who.dies),
        ", ".join(f"{one.name} {one.mean:.1f}" for one in who.spent if round(one.mean, 1)),
    )
