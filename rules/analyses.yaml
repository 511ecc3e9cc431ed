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
    when: {data_type: [flat, clustered], survey: no}
    of: {prompt: "Which measurements do you want to compare?", holds: numbers}
    by: {prompt: "Which column holds the groups? Choose none to compare two paired measurements.", least: 0}

wording:
  analysis-prompt: What do you want to find out?
  analysis-other: Or find out something else
  analysis-unsuited: >-
    The analysis $id cannot allow for the way these rows were collected ($structure), so its standard errors would be
    wrong. The analyses that can are $suitable.
