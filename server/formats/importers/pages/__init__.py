"""Stat blocks as they are printed: pasted from a PDF or a web page, or written in Markdown."""
