# Scheffer (2000) 7.3.1 to 7.3.3.
format: 1
flowcharts:
  - id: ordinal-mcar-very-low
    basis: stated
    sources: scheffer 7.3.1
    when: {data_type: ordinal, mechanism: mcar, extent: very-low}
    says: With so little missing, and by chance, any method will do.
    lists: all-methods
    examples:
      fires: {data_type: ordinal, mechanism: mcar, extent: 0.5}
      misses: {data_type: ordinal, mechanism: mcar, extent: 1}

  - id: ordinal-mcar-small
    basis: stated
    sources: scheffer 7.3.1
    when: {data_type: ordinal, mechanism: mcar, extent: [low, moderate], size: small}
    says: A small table can use the person's or the item's mean, deletion, the mode, look-up, EM or CAT.
    lists: [person-mean, mean, complete-case, mode, lookup, bootstrap-em, em, categorical-da]
    examples:
      fires: {data_type: ordinal, mechanism: mcar, extent: 10}
      misses: {data_type: ordinal, mechanism: mcar, extent: 10, size: large}

  - id: ordinal-mcar-large
    basis: stated
    sources: scheffer 7.3.1
    when: {data_type: ordinal, mechanism: mcar, extent: [low, moderate], size: large}
    says: A large table loses CAT, and gains neural networks and hot decks.
    lists: [hot-decks, neural-network]
    same_as: ordinal-mcar-small
    without: categorical-da
    examples:
      fires: {data_type: ordinal, mechanism: mcar, extent: 10, size: large}
      misses: {data_type: ordinal, mechanism: mcar, extent: 30, size: large}

  - id: ordinal-mcar-high
    basis: stated
    sources: scheffer 7.3.1
    when: {data_type: ordinal, mechanism: mcar, extent: high}
    says: The methods for less missing still apply, but means and medians need real confidence in pure chance.
    lists: median
    same_as: {extent: 20}
    examples:
      fires: {data_type: ordinal, mechanism: mcar, extent: 40}
      misses: {data_type: ordinal, mechanism: mcar, extent: 20}

  - id: ordinal-mcar-very-high-vital
    basis: stated
    sources: scheffer 7.3.1
    when: {data_type: ordinal, mechanism: mcar, extent: very-high, vital: kept}
    says: If there is very good reason to keep a column that is more than half empty, the median could serve.
    lists: median
    examples:
      fires: {data_type: ordinal, mechanism: mcar, extent: 60, vital: yes}
      misses: {data_type: ordinal, mechanism: mcar, extent: 60, vital: no}
      recommends: mice

  - id: ordinal-very-high-dispensable
    basis: stated
    sources: [scheffer 7.3.1, scheffer 7.3.2]
    when: {data_type: ordinal, mechanism: [mcar, mar], extent: very-high, vital: no}
    says: Delete a column that is more than half empty and not needed.
    lists: delete-variable
    examples:
      fires: {data_type: ordinal, extent: 60, vital: no}
      misses: {data_type: ordinal, extent: 60}
      recommends: delete-variable

  - id: ordinal-mar
    basis: stated
    sources: scheffer 7.3.2
    when: {data_type: ordinal, mechanism: mar, extent: {not: very-high}}
    says: >-
      As under MCAR, except that rows may not be deleted and ordinal logistic regression replaces the mode and median.
      CAT and rounded NORM may also be used.
    lists: [ordinal-logistic, categorical-da, normal-da]
    same_as: {mechanism: mcar}
    without: [complete-case, available-case, mode, median]
    examples:
      fires: {data_type: ordinal, extent: 10}
      misses: {data_type: ordinal, extent: 60}

  - id: ordinal-mar-very-high-vital
    basis: stated
    sources: scheffer 7.3.2
    when: {data_type: ordinal, mechanism: mar, extent: very-high, vital: kept}
    says: If there is good reason to keep a column that is more than half empty, use ordinal logistic regression.
    lists: ordinal-logistic
    examples:
      fires: {data_type: ordinal, extent: 60, vital: yes}
      misses: {data_type: ordinal, extent: 50, vital: yes}

  - id: ordinal-mnar-totals-small
    basis: stated
    sources: scheffer 7.3.3
    when: {data_type: ordinal, mechanism: mnar, extent: {not: very-high}, end_use: totals, size: small}
    says: For means and totals, model why values are missing and then use ordinal logistic regression.
    lists: [mechanism-models, ordinal-logistic]
    examples:
      fires: {data_type: ordinal, mechanism: mnar, end_use: totals}
      misses: {data_type: ordinal, mechanism: mnar}
      recommends: delta-adjustment

  - id: ordinal-mnar
    basis: stated
    sources: scheffer 7.3.3
    when:
      - {data_type: ordinal, mechanism: mnar, end_use: further}
      - {data_type: ordinal, mechanism: mnar, size: large}
      - {data_type: ordinal, mechanism: mnar, extent: very-high}
    says: For a large table or an essential column, model why values are missing and then go on as under MAR.
    lists: mechanism-models
    same_as: {mechanism: mar}
    examples:
      fires: {data_type: ordinal, mechanism: mnar}
      misses: {data_type: ordinal, mechanism: mnar, end_use: totals}
