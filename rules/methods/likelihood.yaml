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
    does: Fits a model of each person's course to the visits they have. Nothing is filled in.
    assumes: Earlier visits and recorded covariates explain who drops out.
    harms: Rows with a missing covariate are still lost. Too simple a covariance biases the effect.
    suits: [repeated-measures, clustered]
    valid: mar
    needs: model
    rank: 90
    uncertainty: model
    sources: scheffer 3.5.8

  - id: weighted-gee
    name: Weighted estimating equations
    family: Likelihood
    does: Weights each observed visit by the inverse of its chance of being observed.
    assumes: The model for dropping out is right.
    harms: Small chances give large, unstable weights.
    suits: repeated-measures
    valid: mar
    needs: model
    rank: 200
    uncertainty: model
    sources: scheffer 5.8.5
