"""What clusters, visits, series, surveys, matched sets and trials each change in a study."""
