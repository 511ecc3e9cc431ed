"""One module per method, in family folders, behind one registry."""
