# Scheffer (2000) 7.3.4 to 7.3.6: binary and nominal data.
format: 1
flowcharts:
  - id: nominal-mcar-very-low
    basis: stated
    sources: scheffer 7.3.4
    when: {data_type: nominal, mechanism: mcar, extent: very-low}
    says: With so little missing, and by chance, any method will do.
    lists: all-methods
    examples:
      fires: {data_type: nominal, mechanism: mcar, extent: 0.5}
      misses: {data_type: nominal, mechanism: mcar, extent: 1}

  - id: nominal-mcar
    basis: stated
    sources: scheffer 7.3.4
    when:
      - {data_type: nominal, mechanism: mcar, extent: [low, moderate, high]}
      - {data_type: nominal, mechanism: mcar, extent: very-high, vital: kept}
    says: As for ordinal data, but with binary or nominal logistic regression, and discriminant analysis.
    lists: [logistic, discriminant]
    same_as: {data_type: ordinal}
    without: ordinal-logistic
    examples:
      fires: {data_type: nominal, mechanism: mcar, extent: 10}
      misses: {data_type: nominal, mechanism: mcar, extent: 60, vital: no}

  - id: nominal-very-high-dispensable
    basis: stated
    sources: [scheffer 7.3.5, scheffer 7.3.4]
    when: {data_type: nominal, mechanism: [mcar, mar], extent: very-high, vital: no}
    says: Delete a column that is more than half empty and not needed.
    lists: delete-variable
    examples:
      fires: {data_type: nominal, extent: 60, vital: no}
      misses: {data_type: nominal, extent: 60}
      recommends: delete-variable

  - id: nominal-mar
    basis: stated
    sources: scheffer 7.3.5
    when: {data_type: nominal, mechanism: mar, extent: {not: very-high}}
    says: >-
      As for ordinal data under MAR, but with binary or nominal logistic regression. Discriminant analysis is
      especially useful.
    lists: [logistic, discriminant]
    same_as: {data_type: ordinal}
    without: [ordinal-logistic, linear-by-linear]
    examples:
      fires: {data_type: nominal, extent: 10}
      misses: {data_type: nominal, extent: 60}

  - id: nominal-mar-very-high-vital
    basis: stated
    sources: scheffer 7.3.5
    when: {data_type: nominal, mechanism: mar, extent: very-high, vital: kept}
    says: >-
      If there is good reason to keep a column that is more than half empty, use logistic regression or discriminant
      analysis.
    lists: [logistic, discriminant]
    examples:
      fires: {data_type: nominal, extent: 60, vital: yes}
      misses: {data_type: nominal, extent: 50, vital: yes}

  - id: nominal-mnar-totals-small
    basis: stated
    sources: scheffer 7.3.6
    when: {data_type: nominal, mechanism: mnar, extent: {not: very-high}, end_use: totals, size: small}
    says: >-
      For proportions and totals, model why values are missing and then use logistic regression. If the reason cannot
      be modelled, delete the column.
    lists: [mechanism-models, logistic, delete-variable]
    examples:
      fires: {data_type: nominal, mechanism: mnar, end_use: totals}
      misses: {data_type: nominal, mechanism: mnar}
      recommends: delta-adjustment

  - id: nominal-mnar
    basis: stated
    sources: scheffer 7.3.6
    when:
      - {data_type: nominal, mechanism: mnar, end_use: further}
      - {data_type: nominal, mechanism: mnar, size: large}
      - {data_type: nominal, mechanism: mnar, extent: very-high}
    says: >-
      For a large table or an essential column, model why values are missing and go on as under MAR. If the reason
      cannot be modelled, delete the column.
    lists: [mechanism-models, delete-variable]
    same_as: {mechanism: mar}
    examples:
      fires: {data_type: nominal, mechanism: mnar}
      misses: {data_type: nominal, mechanism: mnar, end_use: totals}
