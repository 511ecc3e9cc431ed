"""Simulations that score methods, and the trial of methods on the user's own table."""
