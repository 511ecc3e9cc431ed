# An analysis stops where the recorded values say nothing about some part of it.
format: 1
groups:
  # They take values from other records, or allow for every value, so they assume nothing about what was not seen.
  - id: needs-no-recorded-values
    methods: [lookup, cold-deck, extreme-bounds]

wording:
  not-estimable: >-
    $why So the data cannot estimate that part of the analysis, and filled values would only make it up. Merge
    categories, leave those rows out, or drop the term.
