"""The parts of the methods that impute from one model for the whole table."""
