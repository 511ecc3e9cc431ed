"""The layer around every method that keeps identities, filters, intervals and bounds true in its fills."""
