"""The function that decides each command."""

from domain.base import ByType

HANDLERS: ByType[None] = ByType()
handles = HANDLERS.on
