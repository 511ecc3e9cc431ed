"""Analyses of repeated measures, with the effect at each visit."""
