format: 1
methods:
  - id: fiml
    name: Full-information maximum likelihood
    family: Likelihood
    does: Fits the model directly to whatever each row has. Nothing is filled in.
    assumes: Recorded values explain the holes, and the columns are roughly normal together.
    harms: Gives no completed data, and serves linear models only.
    suits: continuous
    valid: mar
    needs: model
    rank: 160
    uncertainty: model
    sources: [scheffer 3.5.2, howell]
    built: flat
    written: >-
      The model was estimated by full-information maximum likelihood under a multivariate normal model, with standard
      errors from the observed information.
    options:
      auxiliaries:
        type: choice
        default: selected
        choices: [selected, none]
        about: Whether the most useful columns beyond the model join the likelihood.

  - id: mixed-model
    name: Mixed model
    family: Likelihood
    does: Fits a model of each person's course, or of each cluster, to the rows that they have. Nothing is filled in.
    assumes: The model's covariates and the outcomes recorded for the same person or cluster explain the holes.
    harms: Rows with a missing covariate are still lost. Too simple a covariance biases the effect.
    suits: [repeated-measures, clustered]
    valid: mar
    needs: model
    rank: 90
    uncertainty: model
    sources: scheffer 3.5.8
    built: [repeated-measures, clustered]
    written: >-
      Missing values were not imputed. A likelihood-based mixed model used every record in which the outcome was
      recorded.
    options:
      covariance:
        type: choice
        default: unstructured
        choices: [unstructured, toeplitz, ar1, random-intercept]
        about: How a person's visits go together. If the data cannot support it, the next in this list is used.
      df:
        type: choice
        default: satterthwaite
        choices: [satterthwaite, kenward-roger]
        about: The small-sample degrees of freedom. Kenward and Roger's method also widens the standard errors.
      likelihood:
        {type: choice, default: reml, choices: [reml, ml], about: Plain maximum likelihood understates the variances.}

  - id: weighted-gee
    name: Weighted estimating equations
    family: Likelihood
    does: Weights each observed visit by the inverse of its chance of being observed.
    assumes: Earlier visits and recorded covariates explain who drops out, in the way that a logistic model describes.
    harms: Small chances give large, unstable weights.
    suits: repeated-measures
    valid: mar
    needs: model
    rank: 200
    uncertainty: model
    sources: scheffer 5.8.5
    built: repeated-measures
    written: >-
      Missing values were not imputed. Each observed visit was weighted by the inverse of its estimated chance of being
      observed, in estimating equations with an independence working correlation and a bias-corrected sandwich variance.
    options:
      predictors: {type: columns, about: Columns that must be in the model of dropping out.}
      leavers:
        type: number
        default: 5
        limits: {from: 1}
        about: The people who must have left for each further coefficient in the model of dropping out.
      cap: {type: number, limits: {from: 1}, about: "The largest weight allowed. If unset, no weight is cut."}
      heavy: {type: number, default: 20, limits: {from: 1}, about: A weight above this brings a warning.}
      imbalance:
        type: number
        default: 0.1
        limits: {from: 0}
        about: There is a warning if a visit's weights miss the number of people by more than this share.
