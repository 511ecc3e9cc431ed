# Scheffer (2000) 7.2. The appendix's chart for MCAR survives as leaves without arrows: the prose governs, and the
# leaves fill out its lists.
format: 1
flowcharts:
  - id: continuous-mcar-very-low
    basis: stated
    sources: scheffer 7.2.1
    when: {data_type: continuous, mechanism: mcar, extent: very-low}
    says: With so little missing, and by chance, any method will do.
    lists: all-methods
    examples:
      fires: {data_type: continuous, mechanism: mcar, extent: 0.5, rows_lost: 2}
      misses: {data_type: continuous, mechanism: mcar, extent: 1}
      recommends: complete-case

  - id: continuous-mcar-low-totals
    basis: stated
    sources: [scheffer 7.2.1, scheffer appendix]
    when: {data_type: continuous, mechanism: mcar, extent: low, end_use: totals}
    says: Deleting rows is valid, but for means and totals the mean and its relatives are enough.
    lists: [mean-family, complete-case, lookup, hot-decks, regression, multiple-imputation, nearest-neighbour]
    examples:
      fires: {data_type: continuous, mechanism: mcar, extent: 3, end_use: totals}
      misses: {data_type: continuous, mechanism: mcar, extent: 5, end_use: totals}

  - id: continuous-mcar-low-analysis
    basis: stated
    sources: [scheffer 7.2.1, scheffer appendix]
    when: {data_type: continuous, mechanism: mcar, extent: low, end_use: further}
    says: Deleting rows is valid, and the mean and its relatives are adequate at this level.
    lists:
      [complete-case, stochastic-mean, mean, sequential-hot-deck, hierarchical-hot-deck, stochastic-regression, em,
       lookup, multiple-imputation, nearest-neighbour]
    examples:
      fires: {data_type: continuous, mechanism: mcar, extent: 1, rows_lost: 12}
      misses: {data_type: continuous, mechanism: mcar, extent: 3, end_use: totals}
      recommends: mice

  - id: continuous-mcar-moderate
    basis: stated
    sources: [scheffer 7.2.1, scheffer appendix]
    when: {data_type: continuous, mechanism: mcar, extent: moderate}
    says: Take care with the mean and with deleting rows, above all if the holes might not be pure chance.
    lists:
      [stochastic-mean, sequential-hot-deck, hierarchical-hot-deck, stochastic-regression, em, normal-da,
       bayesian-bootstrap, lookup, complete-case, mean, nearest-neighbour]
    examples:
      fires: {data_type: continuous, mechanism: mcar, extent: 20}
      misses: {data_type: continuous, mechanism: mcar, extent: 20.5}

  - id: continuous-mcar-high
    basis: stated
    sources: [scheffer 7.2.1, scheffer appendix]
    when: {data_type: continuous, mechanism: mcar, extent: high}
    says: >-
      Choose with great care. Deleting rows and the mean rest wholly on pure chance; if that is in any doubt, treat
      the data as MAR.
    lists:
      [stochastic-regression, hot-decks, stochastic-mean, bayesian-bootstrap, normal-da, em, lookup,
       nearest-neighbour, complete-case, mean]
    examples:
      fires: {data_type: continuous, mechanism: mcar, extent: 50}
      misses: {data_type: continuous, mechanism: mcar, extent: 51}

  - id: continuous-mcar-very-high-vital
    basis: stated
    sources: [scheffer 7.2.1, scheffer appendix]
    when: {data_type: continuous, mechanism: mcar, extent: very-high, vital: kept}
    says: Consider deleting a column that is more than half empty, but keep it if there is a compelling reason.
    lists: [delete-variable, complete-case, stochastic-mean, lookup, bayesian-bootstrap, nearest-neighbour]
    examples:
      fires: {data_type: continuous, mechanism: mcar, extent: 60, vital: yes}
      misses: {data_type: continuous, mechanism: mcar, extent: 60, vital: no}

  - id: continuous-mcar-very-high-dispensable
    basis: stated
    sources: [scheffer 7.2.1, scheffer appendix]
    when: {data_type: continuous, mechanism: mcar, extent: very-high, vital: no}
    says: Delete a column that is more than half empty and not needed.
    lists: delete-variable
    examples:
      fires: {data_type: continuous, mechanism: mcar, extent: 60, vital: no}
      misses: {data_type: continuous, mechanism: mcar, extent: 50, vital: no}
      recommends: delete-variable

  - id: continuous-mar-very-low
    basis: stated
    sources: scheffer 7.2.2
    when: {data_type: continuous, mechanism: mar, extent: very-low}
    says: At this level deleting rows and the mean are both acceptable, as is a random hot deck.
    lists: [complete-case, mean, random-hot-deck]
    examples:
      fires: {data_type: continuous, extent: 0.5}
      misses: {data_type: continuous, extent: 1}
      recommends: mice

  - id: continuous-mar-low-totals
    basis: stated
    sources: scheffer 7.2.2
    when: {data_type: continuous, mechanism: mar, extent: low, end_use: totals}
    says: The mean is adequate only because means and totals are all that is wanted.
    lists: [mean, class-mean, random-hot-deck]
    examples:
      fires: {data_type: continuous, extent: 3, end_use: totals}
      misses: {data_type: continuous, extent: 3}

  - id: continuous-mar-low-analysis
    basis: stated
    sources: scheffer 7.2.2
    when: {data_type: continuous, mechanism: mar, extent: low, end_use: further}
    says: For further analysis add a random residual to the mean; matching on conditional means may be best.
    lists: [class-mean, stochastic-mean, random-hot-deck]
    examples:
      fires: {data_type: continuous, extent: 3}
      misses: {data_type: continuous, extent: 5}
      recommends: mice

  - id: continuous-mar-moderate-totals
    basis: stated
    sources: scheffer 7.2.2
    when: {data_type: continuous, mechanism: mar, extent: moderate, end_use: totals}
    says: Regression serves for means and totals. Matching and hot decks can also be used.
    lists: [regression, pmm, hierarchical-hot-deck, random-hot-deck]
    examples:
      fires: {data_type: continuous, extent: 10, end_use: totals}
      misses: {data_type: continuous, extent: 10}

  - id: continuous-mar-moderate-analysis
    basis: stated
    sources: scheffer 7.2.2
    when: {data_type: continuous, mechanism: mar, extent: moderate, end_use: further}
    says: >-
      Regression may be valid, with a random residual if others will analyse the data. Matching and hot decks can
      also be used.
    lists: [stochastic-regression, regression, pmm, hierarchical-hot-deck, random-hot-deck]
    examples:
      fires: {data_type: continuous, extent: 10, end_use: release, one_file: yes}
      misses: {data_type: continuous, extent: 25, end_use: release}
      recommends: stochastic-regression

  - id: continuous-mar-high
    basis: stated
    sources: scheffer 7.2.2
    when:
      - {data_type: continuous, mechanism: mar, extent: high}
      - {data_type: continuous, mechanism: mar, extent: very-high, vital: kept}
    says: >-
      With this much missing, use multiple imputation, which keeps the sampling variance. EM is the only single
      imputation still recommended.
    lists: [multiple-imputation, em]
    examples:
      fires: {data_type: continuous, extent: 30}
      misses: {data_type: continuous, extent: 20}
      recommends: mice

  - id: continuous-mar-very-high-dispensable
    basis: inferred
    sources: [scheffer 7.2.2, scheffer 7.2.1]
    when: {data_type: continuous, mechanism: mar, extent: very-high, vital: no}
    says: The section sets no upper limit, but its neighbours delete a mostly empty column that is not needed.
    lists: delete-variable
    same_as: continuous-mar-high
    examples:
      fires: {data_type: continuous, extent: 70, vital: no}
      misses: {data_type: continuous, extent: 70}
      recommends: delete-variable

  - id: continuous-mnar-very-low
    basis: stated
    sources: scheffer 7.2.3
    when: {data_type: continuous, mechanism: mnar, extent: very-low}
    says: With so little missing any imputation is acceptable, but deleting rows is not.
    lists: all-imputation
    examples:
      fires: {data_type: continuous, mechanism: mnar, extent: 0.5}
      misses: {data_type: continuous, mechanism: mnar, extent: 2}
      recommends: delta-adjustment

  - id: continuous-mnar-low-totals-large
    basis: stated
    sources: scheffer 7.2.3
    when: {data_type: continuous, mechanism: mnar, extent: low, end_use: totals, size: large}
    says: Model why values are missing; then, the table being large, use nearest neighbours.
    lists: [mechanism-models, nearest-neighbour]
    examples:
      fires: {data_type: continuous, mechanism: mnar, extent: 3, end_use: totals, size: large}
      misses: {data_type: continuous, mechanism: mnar, extent: 3, end_use: totals}

  - id: continuous-mnar-low-totals-small
    basis: stated
    sources: scheffer 7.2.3
    when: {data_type: continuous, mechanism: mnar, extent: low, end_use: totals, size: small}
    says: Model why values are missing; then, the table being small, use multiple imputation.
    lists: [mechanism-models, multiple-imputation]
    examples:
      fires: {data_type: continuous, mechanism: mnar, extent: 3, end_use: totals}
      misses: {data_type: continuous, mechanism: mnar, extent: 3, end_use: totals, size: large}

  - id: continuous-mnar-low-analysis
    basis: stated
    sources: scheffer 7.2.3
    when: {data_type: continuous, mechanism: mnar, extent: low, end_use: further}
    says: Model why values are missing, then go on as under MAR.
    lists: mechanism-models
    same_as: {mechanism: mar}
    examples:
      fires: {data_type: continuous, mechanism: mnar, extent: 3}
      misses: {data_type: continuous, mechanism: mnar, extent: 3, end_use: totals}

  - id: continuous-mnar-substantial-small
    basis: stated
    sources: scheffer 7.2.3
    when: {data_type: continuous, mechanism: mnar, extent: [moderate, high], size: small}
    says: Whatever the end use, model why values are missing and go on as under MAR, or delete the column if you can.
    lists: [mechanism-models, delete-variable]
    same_as: {mechanism: mar}
    examples:
      fires: {data_type: continuous, mechanism: mnar, extent: 30}
      misses: {data_type: continuous, mechanism: mnar, extent: 30, size: large}
      recommends: delta-adjustment

  - id: continuous-mnar-substantial-large
    basis: stated
    sources: scheffer 7.2.3
    when: {data_type: continuous, mechanism: mnar, extent: [moderate, high], size: large}
    says: A large table also allows nearest neighbours, once the reason for the holes is modelled.
    lists: [mechanism-models, nearest-neighbour]
    same_as: continuous-mnar-substantial-small
    examples:
      fires: {data_type: continuous, mechanism: mnar, extent: 30, size: large}
      misses: {data_type: continuous, mechanism: mnar, extent: 60, size: large}

  - id: continuous-mnar-very-high
    basis: inferred
    sources: scheffer 7.2.3
    when: {data_type: continuous, mechanism: mnar, extent: very-high}
    says: The section stops at half missing. Past that, its advice to delete the column if you can holds all the more.
    lists: delete-variable
    same_as: continuous-mnar-substantial-small
    examples:
      fires: {data_type: continuous, mechanism: mnar, extent: 60, vital: no}
      misses: {data_type: continuous, mechanism: mnar, extent: 50}
      recommends: delete-variable
