"""The version of a store's layout, which is the same on both databases."""

from domain.refusal import Refusal

FORMAT = 1


class NewerError(Refusal):
    """What a later release wrote is never changed, and never taken for damage."""

    def __init__(self, what: object, detail: str) -> None:
        super().__init__(
            "unavailable",
            f"{what} is from a newer Roundkeeper ({detail}). Upgrade Roundkeeper. Nothing was changed.",
        )


def refuse_newer(found: int, what: object, known: int = FORMAT) -> None:
    if found > known:
        raise NewerError(what, f"format {found}; this one reads up to {known}")
