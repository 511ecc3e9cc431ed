format: 1
methods:
  - id: delta-adjustment
    name: Multiple imputation with a shift
    family: Not at random
    does: >-
      Imputes as if recorded values explained the holes, then moves the imputed values by the amount you expect them
      to differ, and shows the results over a range of such shifts.
    assumes: The missing values differ from those of similar rows by a fixed amount, or fixed odds ratio.
    harms: The data cannot say what the shift is. The result is only as good as your figure for it.
    suits: any
    valid: always
    rank: 210
    uncertainty: rubin
    sources: [van-buuren ch. 3 and 9, scheffer 3.6]
    built: any
    written: Before the analysis, the imputed values were given a delta adjustment, as in a pattern-mixture model.
    options:
      base:
        type: text
        about: >-
          The multiple imputation whose values are shifted; its own options apply too. If unset, the one that the rules
          would choose if recorded values explained the holes.

  - id: selection-model
    name: Selection model
    family: Not at random
    does: Models the value and the chance of observing it together.
    assumes: The outcome and the inclination to give it are normal together, and an instrument affects only the latter.
    harms: Without a column that affects answering but not the value, small departures from normality change the answer greatly.
    suits: [continuous, mixed]
    valid: mnar
    needs: model
    rank: 230
    uncertainty: model
    sources: [heckman, scheffer 3.6]
    built: flat
    written: >-
      The regression was fitted by maximum likelihood jointly with a probit model for whether the outcome was observed
      (a selection model).
    options:
      instrument:
        type: columns
        about: Columns outside the model that affect whether the outcome is given, but have no bearing on its value.
      strong_instrument:
        type: number
        default: 10
        limits: {from: 0}
        about: An instrument whose F statistic in the model of answering is below this is reported as weak.

  - id: extreme-bounds
    name: Best and worst cases
    family: Not at random
    does: Fills the holes with the lowest possible values and then with the highest, to bracket the answer.
    assumes: Every missing value lies within its column's limits.
    harms: The bracket is too wide to be useful unless little is missing.
    suits: flat
    valid: always
    rank: 250
    uncertainty: model
    sources: scheffer 2.3.5
    built: flat
    written: >-
      Missing values were set to their lowest and highest possible values, in the combinations that minimised and
      maximised each estimate, to give worst-case bounds.
