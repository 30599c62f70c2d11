"""The function that decides each command."""

from domain.base import ByType, registrar

HANDLERS: ByType[None] = {}
handles = registrar(HANDLERS)
