# Rows in schools, clinics and the like: which method comes first, the analyses, and what is said about both.
format: 1
settings:
  # A mixed model's standard error is too small if the robust one is this many times as large, beyond chance.
  robust_error_ratio: 1.25

sources:
  - id: liang-zeger
    short: Liang and Zeger (1986)
    reference: >-
      Liang, K.-Y., & Zeger, S. L. (1986). Longitudinal data analysis using generalized linear models. Biometrika, 73,
      13-22.
  - id: mancl-derouen
    short: Mancl and DeRouen (2001)
    reference: >-
      Mancl, L. A., & DeRouen, T. A. (2001). A covariance estimator for GEE with improved small-sample properties.
      Biometrics, 57, 126-134.

groups:
  - id: respects-clusters
    methods: [known-values, complete-case, delete-variable, mice, multilevel-da, mixed-model]
  # They fit the regression in a way of their own, so no other analysis can follow them.
  - id: own-regression
    methods: [fiml, available-case, missing-indicator]

cautions:
  - id: two-level-column-models
    title: Chained equations can model the clusters
    when: {data_type: clustered, mechanism: [mcar, mar]}
    finding: >-
      Chained equations with an effect for each cluster do what PAN does for measurements, and also suit categories,
      columns that describe a whole cluster, and interactions.
    verdict: Impute with two-level column models.
    exception: With fewer than about ten clusters, how much they differ is poorly known.
    sources: [van-buuren ch. 7, grund]
    about: mice
    adapts: mice
    supplies: mice
    priority: 10
    examples:
      fires: {data_type: clustered}
      misses: {data_type: mixed}
      recommends: mice

  - id: pan-draws-numbers-only
    title: PAN draws normal numbers only
    when: {data_type: [clustered, repeated-measures]}
    finding: >-
      PAN takes every incomplete column to be normal, with straight relations. It cannot draw categories, or a column
      that describes a whole cluster or person, and it loses interactions of incomplete columns.
    verdict: Prefer chained equations, unless only roughly normal measurements have holes.
    sources: [scheffer 6.4.9, van-buuren ch. 7]
    about: multilevel-da
    demotes: multilevel-da
    examples:
      fires: {data_type: clustered}
      misses: {data_type: continuous}

  - id: pan-cannot-serve
    title: PAN cannot fill these holes
    when:
      - {data_type: [clustered, repeated-measures], labels: yes}
      - {data_type: [clustered, repeated-measures], only_measurements: no}
      - {data_type: [clustered, repeated-measures], nonlinear: yes, holes_in: [covariates, both]}
    finding: >-
      PAN draws normal numbers along straight lines. Rounding them would bias categories, what describes a whole cluster
      would differ between its rows, and interactions or curves of incomplete columns would be weakened.
    verdict: Use chained equations.
    sources: [horton, van-buuren ch. 6 and 7]
    about: multilevel-da
    against: multilevel-da
    examples:
      fires: {data_type: clustered, labels: yes}
      misses: {data_type: clustered, labels: no}
      recommends: mice

  - id: clusters-lack-only-outcomes
    title: A mixed model needs no imputation here
    when: {data_type: clustered, mechanism: [mcar, mar], has_model: yes, end_use: analysis, holes_in: outcome, auxiliaries: no}
    finding: >-
      Only the outcome has holes, and no other column could help to recover it, so a mixed model of the recorded
      outcomes already uses all that is known.
    verdict: Fitting it directly is as sound as imputing first.
    sources: [van-buuren ch. 7, scheffer 3.5.8]
    about: mixed-model
    assumes: The model's covariates and the other outcomes in the cluster explain the holes.
    allows: mixed-model
    supplies: mixed-model
    priority: 5
    examples:
      fires: {data_type: clustered, has_model: yes, holes_in: outcome, auxiliaries: no}
      misses: {data_type: clustered, has_model: yes, holes_in: both}
      recommends: mice

analyses:
  - id: mixed
    rank: 12
    name: What explains an outcome, and how much groups differ (mixed model)
    explain: Each cluster or person has its own intercept. For a slope as well, type y ~ x + (x | school).
    when: {data_type: [clustered, repeated-measures], survey: no}
    model: true

  - id: gee
    rank: 14
    name: What explains an outcome, averaged over groups (GEE)
    explain: Linear, logistic or Poisson regression, with errors that hold however a group's rows are related.
    when: {data_type: [clustered, repeated-measures], survey: no}
    model: true

wording:
  doubt per-cluster: Do these columns describe the whole cluster?
  doubt per-cluster help: A value that all members share, such as a school's size, can be copied from any of them.
  doubt per-cluster=yes: Yes, the whole cluster | They are copied where known, and otherwise drawn once per cluster.
  doubt per-cluster=no: No, members can differ | They are imputed row by row.
  doubt once-per-cluster: Were these columns written down once for the whole cluster?
  doubt once-per-cluster help: Files often give a school's size on its first row only, or as a merged cell.
  doubt once-per-cluster=yes: Yes, they hold for all its rows | They are copied to the cluster's other rows.
  doubt once-per-cluster=no: No, one member was measured | The other members' values are imputed, with great uncertainty.

  clusters-not-named: The data are said to be clustered, so name the column that holds the clusters with --cluster.
  blank-cluster: >-
    $column says which rows belong together, and it is blank in $count with data ($rows). A cluster is never guessed.
    Fill it in, give those rows a label each, or remove them.
  person-changes-cluster: >-
    Some $person has rows in more than one $cluster, and only persons nested in clusters can be imputed. If the numbers
    start again in each $cluster, give every person a number of their own.
  one-cluster: >-
    All the rows with data have the same $column, so there are no clusters to compare. Leave out --cluster, and the
    results will hold for that one only.
  few-clusters: >-
    $column has only $count, so how much clusters differ is poorly known, and intervals for what describes a whole
    cluster are wide. If only these clusters matter, make $column an ordinary nominal column and put it in the model.
  few-clusters-imputed: >-
    Fewer than $fewest clusters ($column) have values of $columns, so the fills lean on an assumption about how much
    clusters differ.
  too-few-clusters-seen: >-
    $column describes whole clusters and is known for $seen, too few to learn its relation to the model's $used. Use a
    smaller model.
  cluster-unseen: >-
    $column has no value at all in $count of $of clusters ($cluster). Their own levels were drawn from how clusters
    differ, given their other columns.
  clusters-of-one: >-
    $count of $of clusters ($column) have a single row. They were kept, and only the others tell variation within
    clusters from that between them.
  cluster-predictors-limited: >-
    $columns: too few clusters to use every cluster mean and cluster-level column, so the model's and the most related
    were used.
  slope-not-imputed: >-
    The imputation could not give $columns a random slope, so the variance of that slope comes out too small.
  cluster-interaction-family: >-
    The model has an interaction or transformation of $column, which describes whole clusters and has holes. Imputing it
    is built for linear, logistic and ordinal outcomes. Use main effects, or the method complete-case.
  ignores-clusters: >-
    The method $method ignores the clusters ($column), so it blurs the differences between them. The method mice models
    them.

  pan-no-groups: The method multilevel-da needs clusters or persons with several rows. Name them with --cluster or --id.
  pan-three-levels: >-
    These rows are visits of persons within clusters, and multilevel-da models only one such level. Use the method mice.
  pan-cannot-draw: &cannot >-
    The method multilevel-da cannot fill $columns. It draws measurements that vary within one $group, and not
    categories, fixed values or what has a random slope. Use the method mice.
  pan-left: *cannot
  pan-nothing: The method multilevel-da draws measurements, and none here has holes. Use the method mice.
  pan-blank-time: The method multilevel-da follows each person over $column, so it cannot be blank in a row with data.
  pan-too-wide: >-
    The incomplete columns would need $count random effects, and multilevel-da takes $most. Leave some out, or use the
    method mice.
  pan-too-few-rows: >-
    A column has only $fewest values, and multilevel-da would fit $terms coefficients to it. Leave some columns out, or
    use the method mice.

  analysis-needs-clusters: The analysis $id needs clusters or persons with several rows. Name them with --cluster or --id.
  method-has-own-regression: The method $method fits a regression of its own, so it cannot run the analysis $id. Use mice.
  random-part-idle: The model has a random part, which only the analysis mixed can fit, and not $id.
  mixed-three-levels: >-
    A mixed model here has one level of groups, and these rows have two ($person within $cluster). The analysis gee
    allows for both.
  mixed-family: A mixed model is built for linear and logistic regression, and not $family. Use the analysis $instead.
  slopes-family: Random slopes are built for linear regression only. The analysis gee allows for slopes that vary.
  gee-family: The analysis gee is for linear, logistic and Poisson regression, and not $family. Use the analysis regression.
  mixed-errors-small: >-
    The mixed model's standard error looks too small for $terms, as happens when an effect differs from one $column to
    the next. Add a random slope, as in (x | $column), or use the analysis gee.
  gee-for-mixed: >-
    A mixed model with one intercept for each $column would understate the uncertainty of $terms, whose effect seems to
    differ between them, so GEE was used.
  mixed-model-needs-mixed: On clusters, the method mixed-model needs a model, and runs only the analysis mixed.
  mixed-model-loses-rows: >-
    The mixed model left out $count with an outcome, for want of a covariate. That is biased if the outcome bears on
    which rows those are. The method mice keeps them.

  components-heading: Differences between clusters ($column)
  components-linear: >-
    The intraclass correlation is the share of what the model leaves unexplained that lies between one $column and
    another.
  components-logistic: >-
    The odds ratios compare rows within one $column, and so lie further from 1 than averages over all of them would.
  components-gee: >-
    The estimates are averages over all clusters. The correlation is that between two rows of one $column, given the
    model.
  components-pooled: The figures are means over the imputed copies.
  paragraph-mixed-linear: >-
    It was fitted by restricted maximum likelihood, with Satterthwaite's degrees of freedom (intraclass correlation
    $correlation).
  paragraph-mixed-logistic: >-
    It was fitted by maximum likelihood with adaptive quadrature, with between-within degrees of freedom (latent
    intraclass correlation $correlation).
  paragraph-gee: >-
    It used an exchangeable working correlation ($liang_zeger), estimated as $correlation, and bias-corrected robust
    standard errors ($mancl_derouen) with degrees of freedom from the number of clusters.
  paragraph-correlation: The intraclass correlation was $correlation.
  paragraph-ignores-clusters: The handling of missing values ignored the clusters.
