"""Spreadsheets, saved as CSV or TSV, or pasted."""
