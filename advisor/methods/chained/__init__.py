"""The chained-equations sampler, shared by every method that regresses each column on the others."""
