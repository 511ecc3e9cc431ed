"""Safe formulas, and statsmodels fits on complete data."""
