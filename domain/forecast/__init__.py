"""What would happen: odds and simulations, from the rules that decide real play."""
