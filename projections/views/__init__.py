"""The parts of a screen's view, drawn from one state of a fight."""
