"""A fight as a file, and a file as a fight: exports, verification, imports and branches."""
