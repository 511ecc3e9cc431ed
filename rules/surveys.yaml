# Weighted surveys: their analyses, advice and wording. The card of `weighting` is in methods/deletion.yaml.
format: 1
settings:
  # A column named like a weight is a sampling weight if its mean is this near 1, as after scaling to the sample.
  normalised_weights: 0.03
  # What is weighed seldom varies by more than this share of its mean, and people lie within these, in kg or lb.
  weighed_spread: 0.35
  heaviest_body: 700
  body_median: [10, 250]
  frame_blanks: 0.02  # a column with no more than this share blank counts as known for nonrespondents too
  smallest_weighting_class: 20  # respondents
  lowest_response: 0.03  # nobody can stand for a nonrespondent whose chance of responding is below this
  weighting_cost: 1.5  # warn when the adjustment multiplies the design effect of the weights by more
  # Strata or sampling units get an effect each in the imputation while there are this few, with this many rows each.
  most_design_groups: 80
  rows_per_design_term: 20

facts:
  - id: nonrespondents
    label: Whole questionnaires missing
    about: Some of those sampled for a survey answered nothing, though the sampling frame says who they are.
    default: none
    values: {none: None, only: They are the only holes, also: "Yes, and single answers too"}

groups:
  # The methods whose results can be analysed with the design. Any other is refused for a survey.
  - id: survey-methods
    methods:
      [complete-case, delete-variable, weighting, known-values, mean-family, hot-decks, regression-family, em,
       nearest-neighbour, neural-network, cold-deck, mice, normal-da, bootstrap-em, monotone-regression,
       bayesian-bootstrap, categorical-da, mixed-da, linear-by-linear, multilevel-da, extreme-bounds]
  # Those of them that go by no other column, or only by columns of their own choosing.
  - id: without-predictors
    methods:
      [complete-case, delete-variable, weighting, known-values, mean, median, mode, stochastic-mean, person-mean,
       relative-mean, cold-deck, extreme-bounds]
  # Those that leave the weights as they are. Any other takes the options of `weighting` too.
  - id: keeping-weights
    methods: [complete-case, delete-variable, known-values, cold-deck, extreme-bounds]

analyses:
  - id: totals
    rank: 22
    name: Percentages, means and population totals, overall or by group
    explain: How common something is or its mean, and how many people or how much that comes to in the population.
    when: {survey: yes}
    relations: false
    of: {prompt: "Which columns do you want percentages, means and totals of?", least: 0}
    by: {prompt: "Do you want them for each group of some column?", least: 0}

  - id: ratio
    rank: 24
    name: One population total divided by another (ratio)
    explain: Such as spending per unit of income, or yield per hectare.
    when: {survey: yes}
    of: {prompt: "Pick two columns: first the one to be divided, then the one to divide by.", holds: numbers, least: 2, most: 2}
    by: {prompt: "Do you want the ratio for each group of some column?", least: 0}

cautions:
  - id: deletion-understates-totals
    title: Every row carries part of the population
    when: {survey: yes, holes_in: [both, unknown]}
    finding: >-
      Dropping incomplete rows understates a total, even when the holes are pure chance, because the people whom
      those rows stand for are left out of the sum.
    verdict: Fill the holes, or pass the weight of those rows on to similar ones.
    sources: scheffer 3.1.3
    against: complete-case
    examples:
      fires: {survey: yes, end_use: totals, mechanism: mcar, extent: 2, rows_lost: 2}
      misses: {survey: no, end_use: totals}

  - id: methods-without-weights
    title: Some methods cannot use survey weights
    when: {survey: yes, data_type: [flat, clustered, repeated-measures]}
    finding: It makes its own estimates without the survey's weights, so they describe the sample and not the population.
    verdict: Impute, and then analyse with the design.
    sources: seaman
    about: &unweighted [likelihood, available-case, missing-indicator, selection-model, dropout-model]
    against: *unweighted
    examples:
      fires: {survey: yes}
      misses: {survey: no}

  - id: weight-for-nonrespondents
    title: Weight for those who answered nothing
    when: {survey: yes, nonrespondents: only, data_type: [flat, clustered], mechanism: [mcar, mar]}
    finding: >-
      The holes are whole questionnaires. Imputing them would invent respondents, whereas weighting lets real ones
      stand for those like them.
    verdict: Raise the weights of the respondents, using what is known of everyone sampled.
    exception: >-
      Weighting removes only the bias that those columns explain. To see what follows if nonrespondents differ in
      other ways, answer that values are missing because of the missing value itself.
    next_step: If you know the population's make-up, as from a census, give it as well.
    sources: [scheffer 3.1.3, scheffer 10.1]
    prefers: weighting
    priority: 60
    examples:
      fires: {survey: yes, nonrespondents: only}
      misses: {survey: yes, nonrespondents: also}
      recommends: weighting

  - id: weighting-wastes-answers
    title: Weighting alone does not suit skipped questions
    when: {survey: yes, nonrespondents: also}
    finding: >-
      Weighting alone treats anyone who skipped a question as a nonrespondent. That discards their other answers,
      which may be what explains the hole.
    verdict: Impute, which weights for the true nonrespondents as well.
    sources: [seaman, scheffer 3.1.3]
    about: weighting
    against: weighting
    examples:
      fires: {survey: yes, nonrespondents: also}
      misses: {survey: yes, nonrespondents: only}

  - id: weight-then-impute
    title: Weight for missing people, and impute missing answers
    when: {survey: yes, nonrespondents: also, mechanism: [mcar, mar]}
    finding: Some of those sampled answered nothing, and others skipped single questions.
    verdict: >-
      The run raises the respondents' weights to stand for the first, and fills only the respondents' own holes,
      under those weights.
    sources: [seaman, scheffer 3.1.3]
    about: all-imputation
    examples:
      fires: {survey: yes, nonrespondents: also}
      misses: {survey: yes, nonrespondents: only}
      recommends: mice

wording:
  doubt nonrespondents: Are these rows people who were sampled but did not take part?
  doubt nonrespondents help: >-
    Those who answered nothing are usually allowed for by giving more weight to similar people who did answer. Filling
    in a whole questionnaire would invent a respondent.
  doubt nonrespondents=yes: Yes, they did not take part | Similar respondents will stand for them, and their rows stay blank.
  doubt nonrespondents=no: No, they only skipped these questions | Their holes are filled like any others.

  survey-no-weight: No sampling weight is named, so every row counts alike. If there is one, name it with --weight.
  survey-zero-weights: >-
    $column is zero in $rows. They stand for nobody, so they enter no estimate and are not filled, but their sampling
    units still count in standard errors.
  survey-blank-weights: >-
    $column is blank in $rows. They were taken to be outside the weighted sample, so they enter no estimate and are
    not filled. If they should have a weight, add it to the file, since totals are too low without it.
  survey-negative-weights: >-
    $column is negative in $rows, and a sampling weight cannot be. Correct those cells, or if the value stands for
    "no weight", declare it a missing code (--missing-code).
  survey-all-zero: $column has no value above zero, so it cannot be the sampling weight.
  survey-text-weights: $column holds something other than numbers, so it cannot be the sampling weight. Correct its cells.
  survey-blank-design: >-
    $column is blank in $rows that have a weight, so their place in the design is unknown and no standard error can
    be found. Fill those cells in from the sampling records, or give the rows a weight of zero.
  survey-one-unit: All the rows are in one sampling unit, so no standard error can be found. Check the design's columns.
  survey-lone-unit: >-
    Where $column is $strata, there is only one sampling unit, which says nothing of how units vary. Each such stratum
    was joined to another for the standard errors, which makes them somewhat too large. The estimates are unchanged.
  survey-structure: >-
    These rows have both a survey design and another structure ($structure), and no analysis here allows for both. If
    the design is mistaken, leave out --weight, --strata and --psu, and use --decide survey=no.
  survey-method: >-
    $method ($id) cannot allow for a survey's weights and sampling units, so its estimates would be wrong. The method
    mice can.
  survey-analysis: >-
    The analysis $id has no design-based form here, and without the survey's weights it would be wrong. Use means,
    totals, ratio or a regression.
  survey-family: >-
    A $family regression of $outcome cannot be fitted with a survey's design, and without it the result would be wrong.
    The families that can are linear, logistic and poisson: choose one with --family, or recode the outcome into two
    groups.
  survey-no-totals: >-
    Totals need weights that say how many people each row stands for, and these add up only to the size of the sample.
    Ask for means instead, or give the population's counts with --option table=FILE.
  weighting-needs-design: >-
    These rows belong together in groups or over time, which weighting can allow for only as a survey's design. Name
    the groups with --psu, or use the recommended method.
  totals-short: >-
    Some rows that lack $columns were left out with their weight, so the totals are too low. Use the method mice or
    weighting.
  weights-uneven: >-
    The adjustment made the weights much less even, which can multiply a variance by $times. Consider adjusting by
    fewer columns, or trimming the largest weights with the option trim.
  uncertainty-design-model: Standard errors allow for the survey's design, by Taylor linearisation.
  uncertainty-design-bootstrap: Standard errors come from resampling the sampling units and repeating the imputation each time.
  engines-survey: >-
    The design-based estimates and their variances, the weights, the imputation models and the pooling are Missing Data
    Advisor's own, on NumPy and SciPy. statsmodels fitted any logistic or Poisson analysis, and scikit-learn any trees,
    networks, discriminants and neighbours.
  weights-explained: >-
    The design effect is how many times the variance of a mean grows because the weights are unequal (Kish's formula),
    and the effective size is that of an equally precise sample with equal weights.
  analysis-default: Overall figures for every incomplete column
  population-table: Which file holds the population's counts?
  population-table-optional: Do you have a file of the population's counts? If not, just press Enter.

  paragraph-design: Estimates allowed for the survey's $parts, with $df design degrees of freedom.
  paragraph-no-design: The records were treated as a simple random sample.
  paragraph-collapsed: Strata with a single sampling unit were collapsed with others for variance estimation.
  paragraph-outside: The $count records with a zero or missing weight contributed to no estimate.
  paragraph-response: Of $sampled sampled records, $responded were respondents (weighted response rate $rate).
  paragraph-adjusted-propensity: >-
    Their weights were divided by the probability of response, from a weighted logistic regression on $columns, and
    scaled to the sum of the design weights.
  paragraph-adjusted-classes: >-
    Their weights were adjusted for nonresponse within $classes classes of the probability of response, from a weighted
    logistic regression on $columns.
  paragraph-adjusted-classes-named: Their weights were adjusted for nonresponse within $classes classes formed from $columns.
  paragraph-adjusted-alike: Their weights were all multiplied by one factor, to make up for the nonrespondents.
  paragraph-post-stratified: The weights were post-stratified to the population's distribution of $margins.
  paragraph-raked: The weights were raked to the population's margins of $margins.
  paragraph-trimmed: Weights were limited to $limit times their mean, which affected $count, and the excess was shared among the rest.
  paragraph-weights: The final weights ranged from $low to $high (Kish design effect $effect).
  paragraph-taylor: Variances were estimated by Taylor linearisation, treating sampling units as drawn with replacement.
  paragraph-rao-wu: >-
    Standard errors came from $replicates Rao-Wu bootstrap resamples of sampling units within strata, in each of which
    the imputation was repeated.
  paragraph-allowed: They allowed for the adjustment of the weights.

  release-opening: "$file was made from $source by Missing Data Advisor. The method was: $method. $does"
  release-assumes: "What it assumes: $assumption"
  release-filled: "These values were imputed. They are not measurements, and say nothing about any one person:"
  release-flags: >-
    Each column that had holes has a partner whose name ends in _flag, which says whether each cell is observed,
    imputed, deduced, not applicable or still missing. No observed value was changed.
  release-copies: >-
    The file holds the original data as copy 0, and $m completed copies under it. Analyse each copy and combine the
    results by Rubin's rules. Do not analyse the stacked rows as one sample.
  release-relations: A relation with a column that is not named above as a source may be weaker here than it really is.
  release-errors: >-
    Software will treat the imputed values as observed, so its standard errors will be too small. Where many of the
    values that you use are imputed, blank them again by their flags and use multiple imputation.
  release-design: This is a survey. Its design columns are unchanged, and every analysis should use them.
  release-adjusted: >-
    Use $column as the weight. It is zero for nonrespondents, whose rows are kept because standard errors need their
    sampling units.
  release-lone: >-
    Some strata have a single sampling unit, so your software must be told how to treat them, as with
    options(survey.lonely.psu="adjust") in R.
