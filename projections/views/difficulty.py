"""How hard a fight is for its characters. It is for the DM alone."""

from collections.abc import Iterable

from domain.engine.ruleset import Ruleset
from domain.model.creatures import Creature
from domain.names import listed
from projections.stat_block_shapes import DifficultyView, Threshold


def difficulty(rules: Ruleset, creatures: Iterable[Creature]) -> DifficultyView:
    """Allies count for neither side. A character whose figure is missing leaves the fight unrated."""
    budget = rules.budget
    if budget is None:
        return DifficultyView("", 0, 0, (), (), "", "")
    everyone = list(creatures)
    bears = [(c.name, budget.bear(c)) for c in everyone if c.side == "players"]
    worths = [(c.name, budget.worth(c)) for c in everyone if c.side == "enemies"]
    points = sum(worth for _, worth in worths if isinstance(worth, int))
    known = [bear for _, bear in bears if isinstance(bear, tuple)]
    missing = (
        *([] if bears else ["The fight has no characters yet."]),
        *_lacking(bears, "so the party's budget is unknown"),
        *_lacking(worths, "which leaves the total short"),
    )
    thresholds: tuple[Threshold, ...] = ()
    if bears and len(known) == len(bears):
        thresholds = tuple(map(Threshold, budget.grades, map(sum, zip(*known, strict=True))))
    rank = sum(points > threshold.points for threshold in thresholds)
    label, text = "", f"{points:,} {budget.unit}."
    if thresholds and any(isinstance(worth, int) for _, worth in worths):
        label = (*budget.grades, f"Beyond {budget.grades[-1].lower()}")[rank]
        limits = ", ".join(f"{one.label.lower()} {one.points:,}" for one in thresholds)
        text = f"{label}: {points:,} {budget.unit}, against budgets of {limits}."
    return DifficultyView(label, rank, points, thresholds, missing, " ".join((text, *missing)), budget.credit)


def _lacking(figures: Iterable[tuple[str, object]], consequence: str) -> list[str]:
    names: dict[str, dict[str, None]] = {}
    for name, figure in figures:
        if isinstance(figure, str):
            names.setdefault(figure, {})[name] = None
    return [
        f"{listed(who)} {'has' if len(who) == 1 else 'have'} no {field}, {consequence}."
        for field, who in names.items()
    ]
