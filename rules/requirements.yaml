# Conditions that method cards name, as `valid` (when the result is sound) or as `needs` (what the table must offer).
format: 1
requirements:
  - id: always
    when: {}
    text: It is sound whatever the reason for the holes.
  - id: mcar
    when: {mechanism: mcar}
    text: It is sound only when values are missing by pure chance; otherwise the rows that remain mislead.
  - id: mcar-totals
    when: {mechanism: mcar, end_use: totals, has_model: no}
    text: It is sound only for means and totals, and only when values are missing by pure chance.
  - id: mar
    when: {mechanism: [mcar, mar]}
    text: It assumes that recorded values explain the holes, which fails when holes depend on the missing value itself.
  - id: mar-totals
    when: {mechanism: [mcar, mar], end_use: totals, has_model: no}
    text: >-
      It is sound only for means and totals, when recorded values explain the holes. It distorts the relations between
      columns.
  - id: mar-totals-prediction
    when:
      - {mechanism: [mcar, mar], end_use: prediction}
      - {mechanism: [mcar, mar], end_use: totals, has_model: no}
    text: >-
      It is sound only for means, totals and prediction, when recorded values explain the holes. Its fills are too
      regular, so spread and relations come out wrong.
  - id: mar-predictions
    when:
      - {mechanism: [mcar, mar], end_use: prediction}
      - {mechanism: [mcar, mar], end_use: totals, has_model: no, data_type: [continuous, ordinal], labels: {not: yes}}
    text: >-
      It is sound only for prediction and for the means and totals of numbers, when recorded values explain the holes.
      Its fills are too regular, so spread, relations and the shares of categories come out wrong.
  - id: prediction
    when: {end_use: prediction}
    text: It is sound only for prediction.
  - id: mnar
    when: {mechanism: mnar}
    text: It is meant for holes that depend on the missing value itself.
  - id: equal-items
    when: {extent: {below: 0}}
    text: It pulls each item towards the mean of the others, so it is biased unless all the items have the same mean.
  - id: never
    when: {extent: {below: 0}}
    text: It biases estimates even when values are missing by pure chance.

  - id: numbers
    when: {labels: {not: yes}}
    text: It needs numbers, and an incomplete column holds labels.
  - id: complete-rows
    when: {rows_lost: {not: all}}
    text: It needs some complete rows, and there are none.
  - id: dispensable-column
    when: {extent: very-high, vital: no}
    text: It needs a mostly empty column that you can do without.
  - id: other-records
    when: {known_values: yes}
    text: It needs other records that hold the missing values.
  - id: model
    when: {has_model: yes}
    text: It needs an analysis model, since it gives estimates and no completed data.
  - id: monotone-holes
    when: {monotone: {not: no}}
    text: It needs holes in a monotone pattern, as dropout leaves, and these are not.
  - id: many-rows
    when: {size: large}
    text: It needs a large table.
  - id: survey-design
    when: {survey: yes}
    text: It needs survey weights.
