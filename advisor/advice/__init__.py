"""Load, check and evaluate the rules. Methods are known here by id only."""
