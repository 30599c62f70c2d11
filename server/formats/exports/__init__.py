"""Writing a fight as a file, and verifying an exported audit log."""
