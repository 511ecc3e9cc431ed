"""The one path from table to results that every front end calls."""
