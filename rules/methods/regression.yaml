format: 1
methods:
  - id: regression
    name: Regression
    family: Regression
    does: Fills each hole with the value that a linear regression on the rest of its row predicts.
    assumes: Recorded values explain the holes, and the relations are roughly straight lines.
    harms: Shrinks the spread and inflates correlations.
    suits: [continuous, ordinal, mixed]
    valid: mar-totals-prediction
    needs: numbers
    rank: 410
    uncertainty: bootstrap
    sources: scheffer 5.6.1
    built: any
    written: Missing values were replaced by their predictions from linear regressions on the other variables.

  - id: stochastic-regression
    name: Regression with random noise
    family: Regression
    does: >-
      Fills each hole with a regression's prediction plus random noise. Categories are drawn with the probabilities of
      a logistic regression.
    assumes: Recorded values explain the holes, the relations are roughly straight lines, and the noise is normal.
    harms: Ordinary standard errors on the filled file are too small, and values can fall outside the possible range.
    suits: flat
    valid: mar
    rank: 420
    uncertainty: bootstrap
    sources: scheffer 5.6.3
    built: any
    written: >-
      Missing values were imputed once by stochastic regression: a prediction from the other variables plus a random
      residual, or for categories a draw from a logistic model.

  - id: logistic
    name: Logistic regression
    family: Regression
    does: Fills a binary or nominal column from a logistic regression on the other columns.
    assumes: Recorded values explain the holes, and the log odds are roughly linear in them.
    harms: Ordinary standard errors on the filled file are too small. Rare categories are poorly predicted.
    suits: nominal
    valid: mar
    rank: 470
    uncertainty: bootstrap
    sources: scheffer 5.6.4

  - id: ordinal-logistic
    name: Ordinal logistic regression
    family: Regression
    does: Fills an ordered column from a proportional-odds regression on the other columns.
    assumes: Recorded values explain the holes, and each predictor moves every cut-point alike.
    harms: Ordinary standard errors on the filled file are too small.
    suits: ordinal
    valid: mar
    rank: 405
    uncertainty: bootstrap
    sources: scheffer 7.3.2

  - id: discriminant
    name: Discriminant analysis
    family: Regression
    does: Assigns each missing category from how the row's numbers compare with those of each group.
    assumes: Some numeric columns differ clearly between the categories, and are roughly normal within them.
    harms: It is of no use without such columns.
    suits: nominal
    valid: mar
    rank: 480
    uncertainty: bootstrap
    sources: scheffer 5.3.4

  - id: neural-network
    name: Neural network
    family: Regression
    does: Learns to predict each incomplete column from the others with a small network.
    assumes: There are at least ten complete rows for each input and output.
    harms: Does not keep the shape of a distribution, and is hard to check.
    suits: flat
    valid: mar-totals-prediction
    needs: many-rows
    rank: 530
    uncertainty: bootstrap
    sources: scheffer 5.7.2

  - id: two-step
    name: Two steps, categories first
    family: Regression
    does: Fills the categorical columns, then fits a separate model for the numbers in each combination of categories.
    assumes: Recorded values explain the holes, and each combination has enough rows.
    harms: Combinations multiply quickly, leaving few rows in each.
    suits: mixed
    valid: mar
    rank: 490
    uncertainty: bootstrap
    sources: scheffer 7.4.1

  - id: em
    name: EM algorithm
    family: Likelihood
    does: >-
      Estimates means and covariances by maximum likelihood, then fills each hole with its expected value given the
      rest of its row.
    assumes: Recorded values explain the holes, and the columns are roughly normal together.
    harms: The filled file has too little spread, and its correlations are too strong.
    suits: [continuous, ordinal]
    valid: mar-totals-prediction
    needs: numbers
    rank: 400
    uncertainty: bootstrap
    sources: [scheffer 5.8.1, howell]
    built: any
    written: >-
      Missing values were replaced by their conditional expectations under a multivariate normal model fitted by the
      EM algorithm.
