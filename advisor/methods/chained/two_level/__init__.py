"""Chained equations for rows that come in clusters."""
