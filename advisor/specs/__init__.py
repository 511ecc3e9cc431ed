"""The plain records that stages exchange and users save."""
