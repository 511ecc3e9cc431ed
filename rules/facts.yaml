# The facts that rules may test. Bands and defaults are this project's reading of Scheffer (2000), named once here.
format: 1
facts:
  - id: data_type
    label: Type of data
    about: >-
      The kinds of the incomplete columns that matter (the model's, or all without a model), unless the rows form a
      series, repeated measures, clusters or matched sets.
    charted: true
    default: mixed
    values:
      continuous: Continuous
      ordinal: Ordinal
      nominal: Binary or nominal
      mixed: Mixed
      time-series: Time series
      repeated-measures: Repeated measures
      clustered: Clustered
      case-control: Case-control or non-compliance
    groups:
      flat: [continuous, ordinal, nominal, mixed]
      categorical: [ordinal, nominal]
      structured: [time-series, repeated-measures, clustered, case-control]
      any: [continuous, ordinal, nominal, mixed, time-series, repeated-measures, clustered, case-control]

  - id: mechanism
    label: Why values are missing
    about: >-
      The least favourable account given for any column that matters. Only the user's account can select MCAR: a test
      can count against it but never establish it, and no test tells MAR from MNAR.
    charted: true
    default: mar
    values:
      mcar: Pure chance (MCAR)
      mar: Explained by recorded values (MAR)
      mnar: Tied to the missing value (MNAR)

  - id: extent
    label: Share missing
    about: >-
      The share of applicable cells missing in the worst column that matters. Each column in the top band is first
      kept or deleted on its own, and then the table is measured again.
    charted: true
    percent: true
    default: 10
    values:
      very-low: very low (under 1%)
      low: low (1% to under 5%)
      moderate: moderate (5% to 20%)
      high: high (over 20% to 50%)
      very-high: very high (over 50%)
    bands:
      very-low: {below: 1}
      low: {from: 1, below: 5}
      moderate: {from: 5, to: 20}
      high: {above: 20, to: 50}
      very-high: {above: 50}

  - id: end_use
    label: End use
    about: Scheffer's "further analysis" is analysis and her "public use" is release. Prediction follows analysis.
    charted: true
    default: analysis
    values:
      totals: Means and totals
      analysis: Further analysis
      release: A file for others
      prediction: Prediction
    groups:
      further: [analysis, release, prediction]

  - id: size
    label: Size
    about: The number of rows. The source gives no figure for large.
    charted: true
    default: small
    values:
      small: Small (under 1,000 rows)
      large: Large (1,000 rows or more)
    bands:
      small: {below: 1000}
      large: {from: 1000}

  - id: vital
    label: Column is vital
    about: A column is vital if the model uses it or the user says so. Unknown means keep it.
    charted: true
    default: unknown
    values: &maybe {"yes": "Yes", "no": "No", unknown: Not known}
    groups:
      kept: [yes, unknown]

  - id: mechanism_doubted
    label: Cause in doubt
    about: The user does not know why values are missing.
    default: no
    values: &yes-no {"yes": "Yes", "no": "No"}

  - id: mcar_contradicted
    label: Data contradict pure chance
    about: Little's test, or a column that predicts the holes, is significant. Complete columns are included.
    default: unknown
    values: *maybe

  - id: rows_lost
    label: Rows with a hole
    about: The share of rows that deleting incomplete rows would lose. 1% of cells can be 20% of rows.
    percent: true
    default: unknown
    values:
      few: few (under 5%)
      many: many (5% or more)
      all: every row
      unknown: Not known
    bands:
      few: {below: 5}
      many: {from: 5, below: 100}
      all: {from: 100}

  - id: has_model
    label: Regression model given
    about: The analysis relates columns to each other, as a regression does, and is not only means or proportions.
    default: no
    values: *yes-no

  - id: depends_on_outcome
    label: Being complete depends on the outcome
    about: Among rows alike in the model's covariates, whether the outcome affects the chance of being complete.
    default: unknown
    values: *maybe

  - id: outcome_contradicted
    label: Data contradict the answer about the outcome
    about: >-
      The user said that being complete does not depend on the outcome, but given the complete covariates the outcome
      predicts it. The answer is then taken as yes.
    default: no
    values: *yes-no

  - id: monotone
    label: Monotone holes
    about: The columns can be ordered so that a row lacking one lacks all that follow.
    default: unknown
    values: *maybe

  - id: holes_in
    label: Where the holes are
    about: Which side of the model is incomplete.
    default: unknown
    values: {outcome: Outcome only, covariates: Covariates only, both: Outcome and covariates, unknown: Not known}

  - id: auxiliaries
    label: Columns beyond the model
    about: >-
      The table has usable columns that the model leaves out. With repeated measures, only those count that change over
      the visits or go with dropping out.
    default: unknown
    values: *maybe

  - id: nonlinear
    label: Interactions or transformed terms
    about: The model has an interaction, a power or another transformation.
    default: unknown
    values: *maybe

  - id: labels
    label: Holes among labels
    about: An incomplete column that matters holds labels and not numbers.
    default: unknown
    values: *maybe

  - id: only_measurements
    label: Holes only in plain measurements
    about: Every incomplete column that matters is a number that varies within a cluster or person, with no random slope.
    default: unknown
    values: *maybe

  - id: known_values
    label: Values can be looked up
    about: The missing values can be found in other records or deduced.
    default: unknown
    values: *maybe

  - id: one_file
    label: One completed file needed
    about: Whoever uses the data cannot work with several imputed copies.
    default: unknown
    values: *maybe

  - id: survey
    label: Survey design
    about: A weight, stratum or sampling-unit column is named.
    default: no
    values: *yes-no

  - id: survival
    label: Survival outcome
    about: The analysis is a Cox model.
    default: no
    values: *yes-no
