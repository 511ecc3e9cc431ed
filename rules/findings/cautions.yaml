format: 1
cautions:
  - id: all-deduced
    title: Other cells settle every hole
    when: {extent: {to: 0}, known_values: yes}
    finding: Every missing value that matters follows from other cells, so nothing has to be estimated.
    verdict: Deduce the values, and analyse the table as complete.
    sources: scheffer 5.2.3
    about: deductive
    prefers: deductive
    priority: 95
    examples:
      fires: {extent: 0, rows_lost: 0, known_values: yes}
      misses: {extent: 2, known_values: yes}
      recommends: deductive

  - id: visits-side-by-side
    title: A person's other visits predict a missed one
    when: {data_type: repeated-measures, mechanism: [mcar, mar]}
    finding: >-
      With each person's visits laid side by side in one row, chained equations use the earlier and later values of
      the same person, and need no assumption about the shape of change.
    verdict: Impute with one row per person, and analyse with one row per visit.
    exception: It suits a common schedule of visits, and many more people than visits.
    sources: van-buuren ch. 7 and 11
    about: mice
    adapts: mice
    supplies: mice
    priority: 10
    examples:
      fires: {data_type: repeated-measures}
      misses: {data_type: clustered}
      recommends: mice
