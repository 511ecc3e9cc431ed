"""What a table holds that would mislead a method, and what is done about it."""
