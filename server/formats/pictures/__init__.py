"""Uploaded pictures: which files are taken, and how they become the small WebP that a table stores."""
