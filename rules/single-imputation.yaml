# Cautions that choose among the single-imputation methods.
format: 1
cautions:
  - id: matching-once
    title: Copying from the closest row gives no interval
    when: {}
    finding: >-
      Resampling does not give valid standard errors when each hole is copied from its closest rows, and with many
      columns even the closest row is far away, which leaves bias.
    verdict: Prefer a method whose uncertainty can be computed.
    sources: [scheffer 5.7.1, scheffer 5.6.2]
    about: [nearest-neighbour, pmm]
    demotes: [nearest-neighbour, pmm]
    examples:
      fires: {data_type: continuous, mechanism: mcar, one_file: yes, extent: 10, rows_lost: 30}
      recommends: stochastic-regression

  - id: noise-without-gain
    title: Noise around a mean helps no total
    when: {end_use: totals}
    finding: Adding noise to a column's mean makes its total less precise, and can give values that cannot occur.
    verdict: Prefer a method that uses the other columns.
    sources: scheffer 5.3.5
    about: stochastic-mean
    demotes: stochastic-mean
    examples:
      fires: {data_type: continuous, mechanism: mcar, end_use: totals}
      misses: {end_use: analysis}

  - id: one-file-with-interactions
    title: Few single fills keep interactions and curves
    when: {nonlinear: yes, end_use: {not: prediction}}
    finding: Most ways of filling once know only straight lines, and would flatten the model's interactions and curves.
    verdict: If one file is needed, use regression with random noise, which is drawn to agree with the model.
    sources: [van-buuren ch. 6, bartlett]
    about: [logistic, ordinal-logistic, discriminant, two-step]
    demotes: [logistic, ordinal-logistic, discriminant, two-step]
    examples:
      fires: {data_type: mixed, one_file: yes, has_model: yes, nonlinear: yes, extent: 10, rows_lost: 30}
      misses: {has_model: yes, nonlinear: no}
      recommends: stochastic-regression

  - id: totals-without-a-line
    title: A total need not rest on a straight line
    when: {data_type: continuous, mechanism: mar, end_use: totals, has_model: no, extent: moderate, one_file: yes}
    finding: >-
      A regression's line biases the total of a skewed column, or of one that follows the others in a curve. Means
      within classes of similar rows assume no line.
    verdict: Fill with class means.
    sources: [scheffer 5.3.6, scheffer 5.6.1]
    about: [class-mean, regression, em]
    prefers: class-mean
    priority: 15
    examples:
      fires: {data_type: continuous, end_use: totals, extent: 10, one_file: yes}
      misses: {data_type: continuous, end_use: totals, extent: 10}
      recommends: class-mean
