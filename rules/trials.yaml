# Matched case-control studies and randomised trials.
format: 1
facts:
  - id: trial
    label: Randomised trial
    about: >-
      A column says to which arm each person was assigned. Non-compliance counts when another column shows that some
      took the other treatment, each person has one row, and the analysis compares the treatments.
    default: unknown
    values: {"yes": "Yes", non-compliance: "Yes, with non-compliance", "no": "No", unknown: Not known}

questions:
  - id: trial
    asked: without-table
    when: {data_type: case-control}
    prompt: Which of the two is your study?
    help: The flowcharts treat both under one heading, but they call for different methods.
    choices:
      - {value: "no", label: Cases and matched controls, explain: People were chosen by whether they have the disease.}
      - {value: non-compliance, label: A trial with non-compliance, explain: Some did not take what they were assigned.}
    suggest: {"no": {}}

requirements:
  - id: cases-and-controls
    when: {data_type: case-control, trial: {not: non-compliance}}
    text: It needs cases and controls, and this is a trial.
  - id: non-compliance
    when: {data_type: case-control, trial: non-compliance}
    text: It needs a trial in which some did not take what they were assigned.
  - id: control-arm
    when: {data_type: repeated-measures, trial: {not: "no"}}
    text: It needs a randomised trial with a control arm.

methods:
  - id: case-control-mi
    name: Multiple imputation for matched sets
    family: Multiple imputation
    does: >-
      Imputes each exposure from case status, the matching columns and the other members of the set, keeps every set
      whole, and combines conditional logistic regressions.
    assumes: Recorded values, case status among them, explain the holes.
    harms: With a few dozen sets, odds ratios are uncertain and somewhat too far from 1, as they are with no holes.
    suits: case-control
    valid: mar
    needs: cases-and-controls
    rank: 96
    uncertainty: rubin
    sources: [scheffer 7.8, seaman-keogh]
    built: case-control
    written: Missing values were handled by multiple imputation with chained equations that allowed for case status and any matching.
    options:
      sets:
        type: choice
        default: "yes"
        choices: ["yes", "no"]
        about: Whether the other members of a set are predictors. No is sound only if the table holds all that was matched on.
      numbers: {type: choice, default: matching, choices: [matching, normal], about: The model for continuous columns.}
      donors: &donors
        {type: integer, default: 5, limits: {from: 1}, about: How many of the closest rows a donor is drawn from.}

  - id: compliance-mi
    name: Multiple imputation of compliance
    family: Multiple imputation
    does: >-
      Draws who would have taken whichever treatment they were assigned, to estimate the effect among those people
      beside intention to treat. Other holes are imputed within each arm.
    assumes: >-
      Assignment was random and affects the outcome only through the treatment taken, nobody does the opposite of
      whatever they are assigned, and recorded values explain the holes.
    harms: The effect among compliers is not that of offering the treatment, and it need not hold for other people.
    suits: case-control
    valid: mar
    needs: non-compliance
    rank: 180
    uncertainty: rubin
    sources: [scheffer 5.8.6, imbens-rubin]
    built: [case-control, flat]  # on a table without non-compliance, it says what is lacking
    written: >-
      The complier average causal effect was estimated by multiple imputation of each participant's compliance class,
      beside intention-to-treat, as-treated and per-protocol comparisons.
    options:
      numbers:
        type: choice
        default: auto
        choices: [auto, matching, normal]
        about: The model for numeric columns with holes, as in mice.
      donors: *donors
      least_f:
        type: number
        default: 10
        limits: {from: 0}
        about: The least F statistic, for the difference in uptake between the arms, that allows an estimate.

  - id: reference-based
    name: Reference-based imputation
    family: Not at random
    does: Imputes those who leave a trial as if they had joined the control arm.
    assumes: >-
      Those who leave the treatment go on as similar controls do, and recorded values explain the holes among the
      controls and at visits that people merely missed.
    harms: Understates an effect that lasts. Its intervals are wider than the assumption alone would make them.
    suits: repeated-measures
    valid: mnar
    needs: control-arm
    rank: 220
    uncertainty: rubin
    sources: carpenter
    built: [repeated-measures, flat, case-control]
    written: Outcomes missing after dropout were handled by reference-based multiple imputation.
    options:
      assumption:
        type: choice
        default: jump
        choices: [jump, copy, increments]
        about: On leaving, the benefit ends at once (jump), fades (copy), or is kept but grows no more (increments).
      covariance:
        type: choice
        default: auto
        choices: [auto, separate, shared]
        about: Whether each arm has its own covariance and covariate effects. Auto gives them that if they are large enough.
      people_per_coefficient:
        type: number
        default: 6
        limits: {from: 1}
        about: An arm is large enough if it has this many people at each visit for each covariate and earlier visit.

  - id: dropout-model
    name: Dropout model (OSWALD)
    family: Not at random
    does: Models each person's course together with a chance of dropping out that may depend on the unseen value.
    assumes: >-
      The outcome is normal, and the log odds of dropping out at a visit depend only on any groups compared, the
      previous value and the current one, in straight lines.
    harms: Rests on assumptions that the data cannot check. A skewed outcome passes for dropout that is not at random.
    suits: repeated-measures
    valid: always
    needs: model
    rank: 240
    uncertainty: model
    sources: [scheffer 7.6.2, diggle-kenward]
    built: repeated-measures
    written: The outcome and the chance of dropping out were modelled jointly, by maximum likelihood, in a selection model.
    options:
      fewest_leavers: {type: integer, default: 10, limits: {from: 1}, about: The fewest dropouts from whom to model leaving.}

cautions:
  - id: matched-sets
    title: Matched sets need a matched analysis
    when: {data_type: case-control, trial: {not: non-compliance}}
    finding: >-
      A case can be compared only with its own controls, so deleting an incomplete case loses them too. Ordinary
      logistic regression ignores the matching and biases the odds ratios.
    verdict: Impute within the design, and use conditional logistic regression.
    exception: What was matched on has no odds ratio of its own. An unmatched study takes ordinary logistic regression.
    sources: seaman-keogh
    examples:
      fires: {data_type: case-control}
      misses: {data_type: case-control, trial: non-compliance}
      recommends: case-control-mi

  - id: non-compliance
    title: Who takes a treatment is not random
    when: {data_type: case-control, trial: non-compliance}
    finding: >-
      Those who take a treatment differ from those who do not, so as-treated and per-protocol comparisons are biased.
      Intention to treat is sound, but gives the effect of the offer and not of the treatment.
    verdict: Report intention to treat first, and the effect among compliers beside it.
    exception: If intention to treat is all you need, chained equations will serve.
    next_step: Put in the model only covariates that were fixed before randomisation.
    sources: [howell, imbens-rubin]
    adapts: mice
    supplies: mice
    examples:
      fires: {data_type: case-control, trial: non-compliance}
      misses: {data_type: case-control}
      recommends: compliance-mi

  - id: leavers-lose-the-treatment
    title: Those who leave a trial usually stop its treatment
    when:
      - {data_type: flat, mechanism: mnar, trial: "yes"}
      - {data_type: case-control, mechanism: mnar, trial: non-compliance}
    finding: Imputing leavers from their own arm supposes that they went on being treated.
    verdict: If they did not, impute them from the control arm.
    sources: carpenter
    about: reference-based
    adapts: reference-based
    supplies: reference-based
    examples:
      fires: {data_type: continuous, mechanism: mnar, trial: "yes"}
      misses: {data_type: continuous, mechanism: mnar}
      recommends: delta-adjustment

  - id: dropout-model-is-fragile
    title: A dropout model learns from the assumed shape alone
    when: {data_type: repeated-measures}
    finding: >-
      No data show the values of those who left. The model infers them from how far the rest fall short of a normal
      distribution, so skew or a few outliers change its answer.
    verdict: Use it as one sensitivity analysis among others, and never as a test that dropout is at random.
    sources: diggle-kenward
    about: dropout-model
    examples:
      fires: {data_type: repeated-measures}
      misses: {data_type: continuous}

sources:
  - id: carpenter
    short: Carpenter et al. (2013)
    reference: >-
      Carpenter, J. R., Roger, J. H., & Kenward, M. G. (2013). Analysis of longitudinal trials with protocol deviation:
      a framework for relevant, accessible assumptions, and inference via multiple imputation. Journal of
      Biopharmaceutical Statistics, 23, 1352-1371.
  - id: diggle-kenward
    short: Diggle and Kenward (1994)
    reference: >-
      Diggle, P., & Kenward, M. G. (1994). Informative drop-out in longitudinal data analysis. Applied Statistics, 43,
      49-93.
  - id: seaman-keogh
    short: Seaman and Keogh (2015)
    reference: >-
      Seaman, S. R., & Keogh, R. H. (2015). Handling missing data in matched case-control studies using multiple
      imputation. Biometrics, 71, 1150-1159. PMC4847641
  - id: imbens-rubin
    short: Imbens and Rubin (1997)
    reference: >-
      Imbens, G. W., & Rubin, D. B. (1997). Bayesian inference for causal effects in randomized experiments with
      noncompliance. The Annals of Statistics, 25, 305-327.

wording:
  sets-note: >-
    Only a set in which a case differs from a control says anything about an odds ratio. The others bias nothing, stay
    in the table, and help to impute.
  sides-risk: The share in whom $outcome is $level, with differences in percentage points and no covariates.
  sides-mean: The mean of $outcome, with no covariates.
  sides-assigned: Intention to treat is the effect of being assigned the treatment, and is the result to report first.
  sides-compliers: Among compliers is the effect of taking it, for those who take whatever they are assigned.
  sides-treated: As treated and per protocol compare groups that chose themselves, so they can be biased either way.
  dropout-found: >-
    With the previous value held fixed, a current $outcome higher by $unit (one standard deviation) multiplies the odds
    of leaving by $ratio (95% interval $interval). At 1, dropout would be at random.
  dropout-note: >-
    Each row holds that odds ratio at one value. A misfit under 3.8 cannot be ruled out, even if the outcome is normal.
  no-outcome-matched: You get completed data, but no odds ratios. For those, choose the column that marks the cases.
  no-outcome-trial: You get completed data, but no comparison of the treatments. For that, choose the trial's outcome.
  paragraph-dropout-model: >-
    The odds ratio of dropping out per standard deviation ($unit) of the current $outcome was $ratio (95% interval
    $interval). As this is identified only by the assumed normality, the model was refitted with it held at $held.
  paragraph-nothing-missing: All $rows records had every analysis variable.
