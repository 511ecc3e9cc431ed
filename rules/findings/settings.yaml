# The evidence that a finding needs. Names and labels are regular expressions, matched in any letter case.
format: 1
settings:
  chance_limit: 0.001  # a pattern counts when chance would produce it less often than this

  code_pattern: '-[1-9]|-?(9+[6-9]|88+|77+|666+|9+\.9+)|[789]'
  code_heap: 4  # a code is this many times as common as the values nearest to it
  category_levels: 8  # in a column with no more values than this, a code-like value is taken for a real one
  category_share: 0.15  # if it has this share of the rows, or ends a thinning count with one of these names,
  count_names: 'child|kids|sibling|births|parity|number|count($|[^a-z])|^(n|num|no)[\W_]|times|visits|rooms|cars|size'
  category_reach: 3.5  # and is at most this many times the next value
  long_code_pattern: '9{4,}|-9{2,}'  # a heap of one of these is a code even among real values,
  price_names: 'price|fee$|fare|msrp'  # unless the column has such a name,
  price_share: 0.05  # or this share of its other values end in 99
  undetected_labels: 'n[./]? ?d\.?'  # not detected, or not done
  assay_names: >-
    conc|assay|titre|titer|viral|residue|toxin|[mnpuµ]g[\W_]?(per[\W_]?)?([dm]?l|kg|g|m3)\b|pp[mb]\b|mercury|cadmium|arsenic|nitr[ai]te|cotinine|troponin|(^|[^a-z])(lead|pb|hg|cd|pcb|pf[ao][sa]|crp|psa|il.?\d+)($|[^a-z])
  # On a log scale, the lowest tenth of the values spans less than the first share of the next four tenths when a limit
  # cuts it off, and more than the second when nothing does.
  limit_edge: [0.55, 0.9]
  missing_labels: >-
    refused?|refusal|declined( to answer)?|(do not|don.?t) know|dk|no (answer|response|data)|not
    (answered|stated|recorded|reported|known|available|measured|done)|prefer not to (say|answer)|missing|unknown|\?+|--+|-9+|99+
  never_zero_names: 'bmi|body.?mass|height|^hgt|weight$|^wgt|glucose|pressure|^[sd]bp$|chol|pulse|heart.?rate|h(a?emoglobin|b)$'
  zero_distance: 3.5  # zero is suspect this many standard deviations below the other values
  zero_share: 0.15  # a column with more zeros than this is taken to mean them

  skip_rows: 15  # the fewest rows that can show that a question was not asked
  skip_edge_rows: 30  # an age limit or the like must be sharp: of this many rows just inside it,
  skip_answered: 0.4  # at least this share answered
  skip_strays: 0.02  # the share who may answer though they were not meant to
  skip_zeros: 0.25  # the share who may type 0 in place of a blank,
  skip_zero_chance: 0.1  # if real answers would all be zero less often than this
  skip_levels: 12
  # A filter with such a name or level tells who was not reached, and not who was not eligible.
  nonresponse_names: >-
    drop|withdr|lost|miss|respon|complet|attend|flag|refus|follow|observed|measured|imputed|returned|site|cent(er|re)|cohort|version|form$|consent|participat|declin|unreach|^((study|visit|interview|survey|contact)[\W_]?)?status is (no|n|false|0)$
  # A limit on a measurement with fractions is taken for eligibility only if the column has such a name.
  eligibility_names: (^|[^a-z])(age|alter|edad|âge|years?|yrs|months?|weeks?)

  identity_rows: 12  # complete rows beyond the number of parts
  identity_share: 0.95  # a formula that holds in this share of complete rows, but not all, is a doubt
  identity_noise: 0.05  # rounding may blur a formula by this share of the column's standard deviation
  stated_share: 0.8  # a stated formula that holds in fewer complete rows is refused
  partial_chance: 0.05  # the chance limit when every total with a blank part equals what the other parts give
  contrary_correlation: 0.15  # an item correlates with the rest of its scale below minus this

  fewest_groups: 10  # persons, clusters or matched sets
  cluster_correlation: 0.1  # van Buuren (2018) ch. 7: clusters can be ignored below about this
  series_correlation: 0.3  # between neighbouring rows
  grid_share: 0.4  # a schedule of visits or a calendar has at least this share of its rows
  most_visits: 40
  person_names: 'person|subject|patient|participant|respondent|child|animal'
  time_names: >-
    time|visit|wave|month|week|year|occasion|session|period|follow|baseline|quarter|semester|cycle|(^|[^a-z])(t|days?|hours?|wk|yr|age|round|trial|phase|pre|post)($|[^a-z])
  member_names: >-
    member|person|pupil|student|child|sibling|birth|parity|twin|(^|[^a-z])(line(no)?|pnum|pernum|pno|pup|resident|employee|patient)($|[^a-z])
  sex_names: '^(sex|gender|(fe)?male)$'
  age_names: '^age([\W_]?(years?|yrs?|months?))?$'
  person_slips: 0.1  # a sex changes, or an age falls, between more of a group's rows than this only if they are people
  slip_share: 0.05  # a column that changes in no more of the people than this may be fixed, with mistyped cells
  visit_stages:  # words for visits, from the earliest to the latest
    - '\bscreen'
    - '\b(base(line)?|bl|pre(test|op)?|before|admission|intake)\b'
    - '\b(mid(point|way|test)?|during|interim)\b'
    - '\b(post(test|op)?|after|eot|end of treatment|discharge)\b'
    - '\b(follow.?up|fu)'
  person_correlation: 0.4  # one person's measurements resemble each other at least this much
  cluster_names: 'cluster|school|^sch$|class(room)?$|clinic|hospital|site|cent(er|re)|village|household|family|practice|ward'
  case_names: 'case|control'
  weight_names: '^wt(mec|int|saf|ss|fa)|(samp\w*|survey|svy|design|fi?na?l|person|pop\w*|strat\w*|adjusted|raked?|calib\w*|household|hh)[\W_]?(weight|wt|wgt)|^(p|d|an)(weight|wgt|spwght)|^(per|hh)wt$|llcpwt|^w_fstuwt$|^totwgt$'
  mass_names: '(samples?|final|person|adjusted)[\W_]?(weight|wt|wgt)'  # these may be something weighed, so the values decide
  strata_names: 'strat(a|um)|stra$|ststr$'
  psu_names: 'psu'
  weight_hints: '^[hm]?v005$'  # a weight only if its values are large and widely spread
  # These count only in a table that is already taken for a survey.
  strata_hints: '(^|[^a-z]|^v|var)strat(?!eg)|(^|[^a-z]|var)str$|^[hm]?v02[23]$'
  unit_hints: 'clust|^[hm]?v0[02]1$|(^|[^a-z])(ea|upm|secu|varunit|enumeration.?area|sampling.?unit)(id|no|code)?($|[^a-z])'

  rare_level: 3  # a level seen in fewer rows than this
  no_donor_share: 0.25  # of a column's holes, lying beyond every row that has it
