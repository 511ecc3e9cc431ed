"""Building blocks on arrays."""
