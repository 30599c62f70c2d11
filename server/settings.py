"""The refusal for a flag or a variable that is wrong."""

from domain.refusal import Refusal


class SettingError(Refusal):
    """Trying again cannot help, so it has an exit code of its own, on which systemd does not restart."""

    def __init__(self, message: str) -> None:
        super().__init__("invalid", message)


def exit_code(refusal: Refusal) -> int:
    """2 is also what click gives for a flag that it cannot read."""
    return 2 if isinstance(refusal, SettingError) else 1
