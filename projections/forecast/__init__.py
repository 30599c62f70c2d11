"""What many playouts of one fight add up to. Only the DM sees any of it."""
