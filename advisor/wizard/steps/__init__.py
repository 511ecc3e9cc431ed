"""The steps. Each shows part of the study and turns what the user does into a revised study."""
