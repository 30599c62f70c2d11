"""What is read and written: files, importers, exports and typed commands."""
