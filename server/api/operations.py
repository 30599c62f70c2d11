"""Every HTTP route. Both the router and the OpenAPI description are built from this table."""

from functools import cache

from domain.base import Document
from server.api.routes import (
    backups,
    characters,
    cookies,
    definitions,
    encounters,
    exports,
    fight_list,
    forecasts,
    library,
    monitoring,
    party,
    pictures,
    proposals,
    seats,
    tables,
)
from server.api.routing import ANYONE, Routes
from server.api.schema import openapi
from server.api.wire import API

OPERATIONS = Routes()
for _module in (
    monitoring,
    tables,
    fight_list,
    backups,
    encounters,
    seats,
    characters,
    cookies,
    party,
    exports,
    forecasts,
    library,
    pictures,
    definitions,
    proposals,
):
    OPERATIONS.update(_module.routes)


@OPERATIONS.add(f"GET {API}/openapi.json", "This description", ANYONE)
async def get_schema() -> Document:
    return _openapi()


@cache
def _openapi() -> Document:
    return openapi(OPERATIONS)
