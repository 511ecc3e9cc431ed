# Scheffer (2000) 7.4: continuous and categorical columns together.
format: 1
flowcharts:
  - id: mixed-mcar-very-low
    basis: stated
    sources: scheffer 7.4.1
    when: {data_type: mixed, mechanism: mcar, extent: very-low}
    says: With so little missing, and by chance, any method will do, even deleting rows.
    lists: all-methods
    examples:
      fires: {mechanism: mcar, extent: 0.5, rows_lost: 3}
      misses: {mechanism: mcar, extent: 1}
      recommends: complete-case

  - id: mixed-mcar-small
    basis: stated
    sources: scheffer 7.4.1
    when:
      - {data_type: mixed, mechanism: mcar, extent: [low, moderate, high], size: small}
      - {data_type: mixed, mechanism: mcar, extent: very-high, vital: kept, size: small}
    says: Use two steps, categories first, or a routine made for mixed data. MIX suits a small table.
    lists: [two-step, mixed-da, nearest-neighbour]
    examples:
      fires: {mechanism: mcar}
      misses: {mechanism: mcar, size: large}

  - id: mixed-mcar-large
    basis: stated
    sources: scheffer 7.4.1
    when:
      - {data_type: mixed, mechanism: mcar, extent: [low, moderate, high], size: large}
      - {data_type: mixed, mechanism: mcar, extent: very-high, vital: kept, size: large}
    says: As for a small table, but without MIX.
    same_as: mixed-mcar-small
    without: mixed-da
    examples:
      fires: {mechanism: mcar, size: large}
      misses: {mechanism: mcar}

  - id: mixed-mar
    basis: stated
    sources: scheffer 7.4.2
    when:
      - {data_type: mixed, mechanism: mar, extent: {not: very-high}}
      - {data_type: mixed, mechanism: mar, extent: very-high, vital: kept}
    says: Use one step (MIX, MICE or IVEware) or two steps, categories first and then a continuous model in each cell.
    lists: [mixed-da, mice, two-step]
    examples:
      fires: {extent: 30}
      misses: {extent: 60, vital: no}
      recommends: mice

  - id: mixed-very-high-dispensable
    basis: inferred
    sources: [scheffer 7.4.2, scheffer 7.4.1]
    when: {data_type: mixed, mechanism: [mcar, mar], extent: very-high, vital: no}
    says: Each part of a mixed table keeps the limits of its own type, so a mostly empty column that is not needed goes.
    lists: delete-variable
    same_as: {vital: yes}
    examples:
      fires: {extent: 60, vital: no}
      misses: {extent: 60}
      recommends: delete-variable

  - id: mixed-mnar
    basis: stated
    sources: scheffer 7.4.3
    when:
      - {data_type: mixed, mechanism: mnar, extent: {not: very-high}}
      - {data_type: mixed, mechanism: mnar, extent: very-high, end_use: totals}
    says: Model why values are missing, then go on as under MAR.
    lists: mechanism-models
    same_as: {mechanism: mar}
    examples:
      fires: {mechanism: mnar}
      misses: {mechanism: mnar, extent: 60}
      recommends: delta-adjustment

  - id: mixed-mnar-very-high-analysis
    basis: stated
    sources: scheffer 7.4.3
    when: {data_type: mixed, mechanism: mnar, extent: very-high, end_use: further}
    says: For further analysis, delete a column that is more than half empty.
    lists: delete-variable
    same_as: mixed-mnar
    examples:
      fires: {mechanism: mnar, extent: 60, vital: no}
      misses: {mechanism: mnar, extent: 60, end_use: totals}
      recommends: delete-variable
