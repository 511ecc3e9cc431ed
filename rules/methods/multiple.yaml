format: 1
methods:
  - id: mice
    name: Multiple imputation by chained equations
    family: Multiple imputation
    does: >-
      Makes many completed copies of the table, each with different plausible values drawn from the other columns,
      analyses each copy, and combines the results.
    assumes: Recorded values explain the holes, and rows are independent unless they share a person or cluster.
    harms: Relations that its models leave out are weakened. It gives many files, not one.
    suits: flat
    valid: mar
    rank: 100
    uncertainty: rubin
    sources: [scheffer 5.8.4, van-buuren ch. 4]
    built: any
    written: Missing values were handled by multiple imputation with chained equations.
    options:
      numbers:
        type: choice
        default: auto
        choices: [auto, matching, normal]
        about: The model for numeric columns. Auto adds residuals to a regression where one fits, and otherwise matches.
      donors: &donors
        {type: integer, default: 5, limits: {from: 1}, about: How many of the closest rows a donor is drawn from.}
      predictors: &predictors
        type: choice
        default: selected
        choices: [selected, all]
        about: With a model, whether to keep only the most useful columns beyond it.
      by: {type: columns, about: Complete columns of categories whose groups are each imputed on their own.}
      group_rows:
        type: integer
        default: 40
        limits: {from: 10}
        about: Groups in an interaction with an incomplete column are imputed apart if each has this many complete rows.
      curved:
        type: number
        default: 0.05
        limits: {from: 0, to: 1}
        about: Auto uses a spline if curves explain this share of what a straight line leaves unexplained.
      few:
        type: number
        default: 0.1
        limits: {from: 0, to: 1}
        about: A skewed covariate, or one of a Cox model, is imputed to agree with the model, which is slower, if this share of it is missing.
      heaped:
        type: number
        default: 0.15
        limits: {from: 0, to: 1}
        about: Auto matches a number if this share of them are the same.

  - id: monotone-regression
    name: Sequential regression for monotone holes
    family: Multiple imputation
    does: Imputes the columns one after another, from the most complete to the least, many times over.
    assumes: A row that lacks one column lacks all the later ones, and recorded values explain the holes.
    harms: Does not apply to any other pattern of holes.
    suits: flat
    valid: mar
    needs: monotone-holes
    rank: 150
    uncertainty: rubin
    sources: [scheffer 3.4.4, van-buuren ch. 4]
    built: [flat, clustered]
    written: Missing values formed a monotone pattern and were handled by multiple imputation with sequential regressions.
    options:
      numbers: {type: choice, default: normal, choices: [normal, matching], about: The model for continuous columns.}
      donors: *donors
      predictors: *predictors

  - id: bayesian-bootstrap
    name: Bayesian bootstrap
    family: Multiple imputation
    does: Groups rows by their chance of being missing, and draws donors within each group many times over.
    assumes: Recorded values explain the holes, and only each column's own distribution matters.
    harms: Biases relations between columns.
    suits: [flat, time-series, repeated-measures]
    valid: mar-totals
    rank: 190
    uncertainty: rubin
    sources: scheffer 5.8.2
    built: [flat, clustered, repeated-measures]
    written: >-
      Missing values were handled by multiple imputation with the approximate Bayesian bootstrap, within groups of rows
      that had a similar propensity to be missing.
    options:
      groups:
        type: integer
        limits: {from: 1, to: 10000}
        about: The number of propensity groups. If unset, the number of holes to the power 3/4.
      donors: {type: integer, default: 2, limits: {from: 2}, about: A group with fewer donors joins its neighbour.}
      predictors: *predictors

  - id: bootstrap-em
    name: Bootstrap EM (Amelia)
    family: Multiple imputation
    does: Runs EM on many resamples of the rows, and draws one completed copy from each.
    assumes: Recorded values explain the holes, and the columns are roughly normal together.
    harms: Can give impossible values in skewed or bounded columns.
    suits: [continuous, ordinal]
    valid: mar
    needs: numbers
    rank: 120
    uncertainty: rubin
    sources: scheffer 7.3.1
    built: [flat, clustered]
    written: >-
      Missing values were handled by multiple imputation under a multivariate normal model, whose parameters were drawn
      by running the EM algorithm on Bayesian-bootstrap resamples.
    options:
      ridge: &ridge
        type: number
        limits: {from: 0}
        about: A prior worth this many rows of unrelated numbers. If unset, it is used only when rows are few.
      categories: &categories
        type: choice
        default: draw
        choices: [draw, round]
        about: How counts and categories get legal values. Rounding the normal draws is traditional, and biased.
      donors: &count-donors
        {type: integer, default: 5, limits: {from: 1}, about: How many close rows a whole number is matched among.}
      tolerance:
        type: number
        default: 0.005
        limits: {above: 0, to: 0.1}
        about: EM stops when a step moves no estimate by more than about this many standard errors.
      most_steps: {type: integer, default: 1000, limits: {from: 1, to: 100000}, about: The most steps that EM may take.}

  - id: normal-da
    name: Normal data augmentation (NORM)
    family: Multiple imputation
    does: Alternates between drawing the missing values and drawing the parameters of one normal model.
    assumes: Recorded values explain the holes, and the columns are roughly normal together.
    harms: Can give impossible values in skewed or bounded columns.
    suits: continuous
    valid: mar
    rank: 110
    uncertainty: rubin
    sources: scheffer 5.8.3
    built: [flat, clustered]
    written: Missing values were handled by multiple imputation, with data augmentation under a multivariate normal model.
    options:
      ridge: *ridge
      categories: *categories
      donors: *count-donors
      autocorrelation: &autocorrelation
        type: number
        default: 0.05
        limits: {above: 0, below: 1}
        about: Chains run three times as long as a trial chain needs for its autocorrelation to fall to this.
      most_steps: &most-steps
        {type: integer, default: 500, limits: {from: 1, to: 1000}, about: The longest that a chain is made unasked.}

  - id: categorical-da
    name: Categorical data augmentation (CAT)
    family: Multiple imputation
    does: Alternates between drawing the missing categories and drawing the probabilities of a contingency table.
    assumes: Recorded values explain the holes.
    harms: With more than a few columns the table is too sparse, and only relations between pairs are kept.
    suits: categorical
    valid: mar
    rank: 130
    uncertainty: rubin
    sources: scheffer 5.8.3
    built: [flat, clustered]
    written: >-
      Missing values were handled by multiple imputation, with data augmentation under a model for the contingency table
      of the categorical variables.
    options: &location
      form:
        type: choice
        default: auto
        choices: [auto, saturated, two-way, linear-by-linear]
        about: The model for the categories. Auto takes the richest that the rows can support.
      rows_per_cell:
        type: number
        default: 5
        limits: {from: 1}
        about: The complete rows needed per cell for a saturated table, and in every cell for a mean of its own.
      prior:
        type: number
        default: 0.1
        limits: {above: 0, to: 100}
        about: The weight of a saturated table's Dirichlet prior, in rows per cell.
      ridge: *ridge
      donors: *count-donors
      autocorrelation: *autocorrelation
      most_steps: *most-steps

  - id: mixed-da
    name: General location model (MIX)
    family: Multiple imputation
    does: Draws categories from a contingency table, and numbers from a normal model within each of its cells.
    assumes: Recorded values explain the holes, and the numbers have the same spread in every cell.
    harms: Needs many rows when there are many combinations of categories.
    suits: mixed
    valid: mar
    rank: 140
    uncertainty: rubin
    sources: scheffer 5.8.3
    built: [flat, clustered]
    written: Missing values were handled by multiple imputation, with data augmentation under the general location model.
    options: *location

  - id: multilevel-da
    name: Multilevel imputation (PAN)
    family: Multiple imputation
    does: Draws the missing values many times from a model with an effect for each cluster or person.
    assumes: Recorded values explain the holes, and the incomplete columns and the clusters' effects are roughly normal.
    harms: Draws measurements only, which can leave their possible range. Unreliable with few clusters.
    suits: [clustered, repeated-measures]
    valid: mar
    rank: 95
    uncertainty: rubin
    sources: [scheffer 5.8.3, grund]
    built: [clustered, repeated-measures]
    written: >-
      Missing values were handled by multiple imputation, with data augmentation under a multivariate linear mixed model.
    options:
      donors: *count-donors
      autocorrelation: *autocorrelation
      most_steps: *most-steps

  - id: linear-by-linear
    name: Linear-by-linear association
    family: Multiple imputation
    does: Draws Likert answers from a log-linear model with one association term for each pair of items.
    assumes: Recorded values explain the holes, and the steps of each scale are evenly spaced.
    harms: Misses any relation that is not a steady trend, such as a habit of choosing the extremes.
    suits: ordinal
    valid: mar
    rank: 170
    uncertainty: rubin
    sources: scheffer ch. 8
    built: [flat, clustered]
    written: >-
      Missing values were handled by multiple imputation, with data augmentation under a log-linear model of
      linear-by-linear association.
    options:
      ridge: *ridge
      donors: *count-donors
      autocorrelation: *autocorrelation
      most_steps: *most-steps
