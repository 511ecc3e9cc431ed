# Names for sets of methods. In a rule, a group stands for those of its methods that suit the data type.
format: 1
groups:
  - id: known-values
    methods: [deductive, lookup]
  - id: mean-family
    methods: [mean, median, mode, class-mean, stochastic-mean, person-mean, relative-mean]
  - id: hot-decks
    methods: [random-hot-deck, sequential-hot-deck, hierarchical-hot-deck]
  - id: regression-family
    methods: [regression, stochastic-regression, pmm, logistic, ordinal-logistic, discriminant, two-step]
  - id: time-fills
    methods: [locf, interpolation, period-ratio, year-on-year]
  - id: single-imputation
    methods: [mean-family, hot-decks, regression-family, time-fills, em, nearest-neighbour, neural-network, cold-deck]
  - id: multiple-imputation
    methods:
      [mice, normal-da, bootstrap-em, monotone-regression, bayesian-bootstrap, categorical-da, mixed-da,
       linear-by-linear, multilevel-da, case-control-mi, compliance-mi]
  - id: likelihood
    methods: [fiml, mixed-model, weighted-gee]
  - id: all-imputation
    methods: [mean-family, known-values, single-imputation, multiple-imputation]
  - id: all-methods
    methods: [complete-case, available-case, all-imputation]
  # What people reach for first, so the advice always says when they are unsound.
  - id: commonly-used
    methods: [complete-case, mean]
  # "Model the mechanism": Scheffer 3.6 names no program, so these are the models that do it today.
  - id: mechanism-models
    methods: [delta-adjustment, selection-model, dropout-model, reference-based]
