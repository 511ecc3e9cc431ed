"""Read and write files; column kinds, labels and cell status."""
