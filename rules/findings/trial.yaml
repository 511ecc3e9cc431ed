# What shows that a table comes from a trial or a matched study. Names and labels are regular expressions, in any case.
format: 1
settings:
  set_names: 'match|pair|(^|[^a-z])set|strat|triplet|group|case'  # names a matched set, even if it ends in "id"
  most_arms: 6
  arm_ratio: 5  # no arm is more than this many times as large as another
  arm_names: '^((study|trial)[\W_]?)?(treat(ment)?|trt|tx|rx|intervention)([\W_]?(group|grp|code|0?1?p))?$'
  assigned_names: >-
    ^((study|trial|treat(ment)?|trt)[\W_]?)?arm(cd)?$|randomi[sz]|^rand(om)?[\W_]?(group|grp|arm|trt)$|^((treatment|trt|group)[\W_]?)?(alloca(tion|ted)|assign(ed|ment))([\W_]?(to|arm|group|treatment|trt))?$
  placebo_labels: '^(placebo|pbo|sham|tau|treatment.as.usual|(usual|standard)(.of)?.care|wait(ing)?.?list(.control)?)$'
  control_labels: '^(controls?|ctrl|ctl|comparator|standard|usual|soc)([\W_](arm|group))?$'
  active_labels: '^(treat(ment|ed)|intervention|active|experimental|drug)'
  untreated_labels: '^(0|no|n|false|none|untreated|not[\W_].*)$'
  baseline_names: '^(age|sex|gender|(fe)?male)$|baseline|(^|[\W_])(pre|base|bl)$'  # randomised arms are alike in these
  received_names: >-
    ^((treatment|trt|tx|drug|intervention)[\W_]?)?(received|taken|took|uptake)([\W_]?(treatment|trt|tx|drug|intervention))?$|^(as[\W_]?)?treated$|^actual[\W_]?(arm|treatment|trt)$|^compli(ed|er|ant|ance)$|^adhere(d|nt|nce)$
  adherence_names: 'compli|adhere'  # these may say who followed their assignment, and not who was treated

wording:
  doubt trial: Were people assigned to these groups at random, as in a trial?
  doubt trial help: >-
    In a trial, results are given arm by arm, and someone who was never randomised must not be given an arm. To name
    another column or another control group, edit the column or use --arm and --control.
  doubt trial=yes: Yes, it is the arm of a trial | Blanks in it stay empty, and those people enter no comparison of arms.
  doubt trial=no: No, it is an ordinary column | Its holes are filled like any others.

  doubt received: Does this column say which treatment each person really took?
  doubt received help: >-
    When some do not take what they were assigned, comparing the arms gives the effect of the offer, and comparing
    those who took it with those who did not is biased. The effect among those who comply can still be estimated.
  doubt received=yes: Yes, the treatment taken | You get intention to treat, as treated, and the effect among compliers.
  doubt received=no: No, it is an ordinary column | Only your own model is fitted.
