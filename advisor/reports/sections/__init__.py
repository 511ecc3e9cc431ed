"""The content of reports and screens, as blocks of the document model."""
