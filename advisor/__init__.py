"""Advice, imputation and a report for a table with missing values."""
