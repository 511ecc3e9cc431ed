"""One document model, rendered to each format."""
