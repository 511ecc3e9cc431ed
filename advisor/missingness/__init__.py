"""Describe the holes: patterns, tests and findings."""
