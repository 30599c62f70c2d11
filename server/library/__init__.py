"""Each table's library of creatures: what is stored, searched, imported and downloaded."""
