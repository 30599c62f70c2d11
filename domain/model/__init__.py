"""The data of a fight and of a table: creatures, state, commands and events."""
