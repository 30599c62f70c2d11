"""Every route under `/api/v1`."""

from server.routes import encounters, exports, tables

ROUTES = [*encounters.ROUTES, *exports.ROUTES, *tables.ROUTES]
