"""Pooling, resampling, diagnostics and sensitivity."""
