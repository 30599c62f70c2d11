"""Every route under `/api/v1`."""

from server.api.routes import cookies, encounters, exports, library, party, seats, tables

ROUTES = [
    *encounters.ROUTES,
    *exports.ROUTES,
    *library.ROUTES,
    *party.ROUTES,
    *tables.ROUTES,
    *seats.ROUTES,
    *cookies.ROUTES,
]
