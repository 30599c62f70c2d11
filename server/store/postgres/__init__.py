"""The store that many servers share: one schema of a PostgreSQL database."""
