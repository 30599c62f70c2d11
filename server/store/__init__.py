"""The event store. Only this package imports `eventsourcing`."""
