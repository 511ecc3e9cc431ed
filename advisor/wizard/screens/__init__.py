"""The few kinds of screen from which every step is made."""
