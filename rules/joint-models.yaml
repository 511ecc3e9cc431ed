# When the other multiple-imputation and likelihood methods give way to chained equations.
format: 1
cautions:
  - id: one-model-for-every-column
    title: One model seldom suits every column
    when: {data_type: flat}
    finding: >-
      A joint model gives every column the same form: numbers are normal, and relations are straight. Skewed or bounded
      numbers get impossible values and interactions are lost, where chained equations choose a model for each column.
    verdict: Prefer chained equations, unless you have checked that the joint model fits your table.
    sources: [van-buuren ch. 4, scheffer 9.1.3]
    about: &joint [normal-da, bootstrap-em, categorical-da, mixed-da, linear-by-linear, fiml]
    demotes: *joint
    examples:
      fires: {data_type: ordinal}
      misses: {data_type: clustered}
      recommends: mice

  - id: monotone-holes-only
    title: Holes are seldom exactly monotone
    when: {data_type: flat}
    finding: >-
      Sequential regression needs every row that lacks one column to lack all the later ones. Chained equations take any
      pattern, and do the same work when it is monotone.
    verdict: Prefer chained equations.
    sources: van-buuren ch. 4
    about: monotone-regression
    demotes: monotone-regression
    examples:
      fires: {data_type: continuous}
      misses: {data_type: clustered}

  - id: propensity-groups-waste-information
    title: Propensity groups ignore what predicts the value
    when: {data_type: flat, end_use: totals}
    finding: >-
      The groups are formed from what predicts a hole, not from what predicts the value, and rows still differ within
      each. Means come out less precise than from a regression, and keep some of their bias.
    verdict: Prefer a method that models the value itself.
    sources: scheffer 5.8.2
    about: bayesian-bootstrap
    demotes: bayesian-bootstrap
    examples:
      fires: {data_type: continuous, end_use: totals}
      misses: {data_type: continuous, end_use: analysis}
