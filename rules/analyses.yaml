# The analyses that can be asked for by name, in the order in which the wizard lists them. docs/rules.md explains the
# fields. `when` may test the facts that the table alone settles: data_type and survey.
format: 1
analyses:
  - id: regression
    rank: 10
    name: What explains an outcome (regression)
    explain: Linear, logistic, ordinal, multinomial or Poisson regression, according to the kind of outcome.
    model: true

  - id: means
    rank: 20
    name: Means and percentages, overall or by group
    explain: The mean of each number and the share of each category, with confidence intervals.
    relations: false
    of: {prompt: "Which columns do you want means or percentages of?", least: 0}
    by: {prompt: "Do you want them for each group of some column?", least: 0}

  - id: t-test
    rank: 30
    name: Whether groups differ in their means (t test)
    explain: Each group's mean and its difference from the first group's. Without groups, two paired measurements.
    when: {data_type: [flat, clustered, time-series], survey: no}
    of: {prompt: "Which measurements do you want to compare?", holds: numbers}
    by: {prompt: "Which column holds the groups? Choose none to compare two paired measurements.", least: 0}

  - id: anova
    rank: 40
    name: Which factors matter (analysis of variance)
    explain: A Type III test of each factor and interaction, which allows for groups of unequal size. Covariates may join.
    when: {data_type: [flat, clustered], survey: no}
    model: true
    family: linear
    factors: true

  - id: cox
    rank: 50
    name: What affects the time until an event (Cox model)
    explain: Hazard ratios for death, relapse or any other event, where some people's follow-up ended without it.
    when: {data_type: [flat, clustered], survey: no}
    model: true
    family: cox

  - id: crosstab
    rank: 60
    name: Whether two sets of categories go together (chi-squared)
    explain: The percentage in each category within each group, and a test of whether the groups differ.
    when: {data_type: [flat, clustered], survey: no}
    of: {prompt: "Which columns hold the categories to count?", holds: groups}
    by: {prompt: "Which column holds the groups to compare?"}

  - id: correlation
    rank: 70
    name: How measurements go together (correlations)
    explain: Pearson's r for every pair of the columns that you pick.
    when: {data_type: [flat, clustered, time-series], survey: no}
    of: {prompt: "Which columns do you want to correlate?", holds: scores, least: 2}
    written: Intervals and tests for the correlations used Fisher's z transformation.

  - id: r-squared
    rank: 80
    name: How much of an outcome is explained (R squared)
    explain: A linear regression, with the share of the outcome's variance that it explains and a test of the whole.
    when: {data_type: flat, survey: no}
    model: true
    family: linear
    written: Intervals for R² used Fisher's z transformation of R.

  - id: table-1
    rank: 90
    name: What the sample is like (table 1)
    explain: Means, standard deviations and percentages, overall and by group, laid out as papers show them.
    when: {data_type: [flat, clustered], survey: no}
    of: {prompt: "Which columns should the table describe?", least: 0}
    by: {prompt: "Should it have a column for each group?", least: 0}

  - id: reliability
    rank: 100
    name: How well a scale's items agree (Cronbach's alpha)
    explain: Alpha for the items that you pick, and what it would be without each.
    when: {data_type: [flat, clustered], survey: no}
    of:
      prompt: Which columns are the items of the scale?
      reversed: Which of them are worded the other way round? Pick none if all run the same way.
      holds: scores
      least: 2
    written: Intervals for alpha were found on the scale log(1 - alpha), without assuming normal items.

wording:
  joint-D1: Several terms were tested together by the pooled Wald test D1, with small-sample degrees of freedom ($van_buuren).
  joint-D2: Several terms were tested together by pooling each data set's Wald statistic (D2; $van_buuren).
  joint-D3: Several terms were tested together by the pooled likelihood ratio test D3 ($van_buuren).
  joint-Wald: Several terms were tested together by Wald tests.
  analysis-prompt: What do you want to find out?
  analysis-other: Or find out something else
  analysis-unsuited: >-
    The analysis $id cannot allow for the way these rows were collected ($structure), so its standard errors would be
    wrong. The analyses that can are $suitable.
  contrasts: Contrasts were computed from the estimates and their covariance, without adjustment for their number.
  pool-stacked: >-
    This table already holds $m imputed copies, in $layout. Analysed as one table, it would count every row $m times.
    Use `advisor pool FILE --model "y ~ a + b"`, or advisor.pool() in Python.
  pool-no-copies: >-
    This table does not hold several imputed copies. They are recognised by a column called .imp (R), Imputation_
    (SPSS), _Imputation_ (SAS) or _mi_m (Stata), or by Stata's wide columns _1_x, _2_x and so on. To impute a table with
    holes, use `advisor run`.
  pool-assumes: >-
    The imputation model held every column and term of this analysis, and any clusters or weights. The file cannot show
    that. A relation that it left out comes out too weak here.
  pool-few-copies: With only $m copies, the estimates of $terms would change noticeably with another seed. Make more.
  pool-adjusted: >-
    The table has the column $column, which takes the place of the design weights. Name it with --weight, or pass it
    through with --carry if it is something else.
  ordered-as-numbers: The ordered categories of $columns were entered as numbers, with a straight-line effect.
  pool-codes: >-
    $columns is stored as numbers here, so it was given one slope. If it had labels and a term for each when it was
    imputed, write C($first) in the model.
  pool-alike: The copies do not differ in $columns, so these are the results of any one of them.
  pool-same-fills: Every copy has the same filled values of $columns, so the standard errors take them as known.
  pool-single: >-
    Every copy has the same filled values of $columns, so this is one imputation repeated, and pooling it would give
    standard errors that are too small. Impute again with random draws.
  pool-no-original: >-
    The file lacks the table as it was before imputation, so there are no complete cases to compare with, and only the
    cells in which the copies differ are known to have been missing.
  paragraph-pool: >-
    Missing values of $columns in $rows records had been imputed $m times [say here with which program, method and
    variables], and each completed data set was analysed.
  pool-found: >-
    It holds $m completed copies of $rows rows, in $layout. Nothing more will be imputed. Your analysis will be run on
    each copy, and the results combined by Rubin's rules.
