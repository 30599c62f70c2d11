"""Every route under `/api/v1`."""

from server.routes import encounters, exports, library, tables

ROUTES = [*encounters.ROUTES, *exports.ROUTES, *library.ROUTES, *tables.ROUTES]
