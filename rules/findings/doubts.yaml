# The questions about a table. For a doubt called NAME, "doubt NAME" is the question, "doubt NAME help" says why it
# matters, and each "doubt NAME=KEY" is a reply: its label, a bar, and what it does.
format: 1
wording:
  doubt codes: Do these numbers stand for "no value"?
  doubt codes help: >-
    A code such as 999 that is taken for data distorts every mean and slope. If only some of these are codes, answer
    that they are real and name the codes of each column yourself.
  doubt codes=missing: &missing They mean missing | They are treated as holes and filled.
  doubt codes=not-applicable: &skipped They mean not applicable | They are left empty and are not analysed.
  doubt codes=data: &data They are real values | They are analysed as they stand.

  doubt categories: Is this number a real answer?
  doubt categories help: >-
    Such numbers are often codes for "no answer", but this one is as common as a real answer would be, and not far from
    the others. Check your codebook: treated as missing, a real answer is replaced by other ones.
  doubt categories=data: *data
  doubt categories=missing: *missing
  doubt categories=not-applicable: *skipped

  doubt heaps: Does this common number stand for "no value"?
  doubt heaps help: It lies among the real values, so it may be a favourite price or answer, or a code for missing.
  doubt heaps=data: *data
  doubt heaps=missing: *missing

  doubt labels: Do these answers stand for "no value"?
  doubt labels help: As a category of its own, a refusal hides a hole and spoils the order of a scale.
  doubt labels=missing: *missing
  doubt labels=not-applicable: *skipped
  doubt labels=data: They are real answers | Each stays a category of its own.

  doubt na: Is "NA" an answer here?
  doubt na help: Many programs write NA for a missing value, but it is also Namibia, North America and sodium.
  doubt na=data: It is a real answer | It stays a category of its own.
  doubt na=missing: It means missing | It is treated as a hole and filled.

  doubt inapplicable: Should cells marked "not applicable" stay empty?
  doubt inapplicable help: A value that cannot exist should not be invented, nor counted as an answer.
  doubt inapplicable=not-applicable: *skipped
  doubt inapplicable=missing: *missing
  doubt inapplicable=data: Keep them as they are | Among labels they stay a category of their own.

  doubt words: Should text among the numbers be treated as missing?
  doubt words help: Text cannot be analysed as a number. If it holds one, as "12 kg" does, correct the file instead.
  doubt words=missing: Treat it as missing | Those cells are filled like any other hole.
  doubt words=not-applicable: *skipped
  doubt words=leave: &leave Leave them as they are | They are not filled, and analyses that need them lose those rows.

  doubt infinite: Should infinite values be treated as missing?
  doubt infinite help: >-
    They usually come from dividing by zero or taking its logarithm. If they stand for very large or small values,
    correct the calculation instead, since a fill will be an ordinary value.
  doubt infinite=missing: Treat them as missing | Those cells are filled like any other hole.
  doubt infinite=leave: *leave

  doubt intervals: Should answers such as "<0.5" be imputed inside their limits?
  doubt intervals help: Dropping them, or filling them like other holes, loses one end of the distribution.
  doubt intervals=inside: Impute inside the limits | Each gets a value that its limits allow.
  doubt intervals=leave: *leave

  doubt nd: Does "ND" mean not detected, or not done?
  doubt nd help: A value too small to detect is known to be low. Filled like any other hole, it raises the mean.
  doubt nd=below: Not detected | Each gets a value between zero and the least value measured.
  doubt nd=missing: Not done | Those cells are filled like any other hole.
  doubt nd=leave: *leave

  doubt zeros: Do these zeros stand for "no value"?
  doubt zeros help: Some programs write 0 in an empty cell. Taken for data, such zeros pull every mean down.
  doubt zeros=missing: *missing
  doubt zeros=not-applicable: *skipped
  doubt zeros=data: *data

  doubt low-zeros: Are these zeros real?
  doubt low-zeros help: They lie far below the other values. That suits hours worked, but not a body measurement.
  doubt low-zeros=data: *data
  doubt low-zeros=missing: *missing

  doubt outside: Should values outside the stated bounds be treated as missing?
  doubt outside help: Either the values or the bounds are wrong.
  doubt outside=missing: Treat them as missing | They are replaced by values inside the bounds.
  doubt outside=data: *data

  doubt empty-rows: Should rows with no values stay empty?
  doubt empty-rows help: Filling them would invent whole cases, and would add no information.
  doubt empty-rows=leave: Leave them empty | They stay in the table and are not analysed.
  doubt empty-rows=impute: Fill them | They get values typical of the other rows.

  doubt skip: Do these blanks mean "does not apply"?
  doubt skip help: >-
    A question that was not asked has no answer to recover: a non-smoker has no number of cigarettes. If the values
    exist and were only not collected, no similar row has them, so any fill is an extrapolation.
  doubt skip=not-applicable: They do not apply | They stay empty, and results describe the other rows.
  doubt skip=missing: They are missing | They are filled from rows of another kind.

  doubt formula: Is this column always computed in this way?
  doubt formula help: A formula settles some holes exactly, and keeps the filled values from contradicting each other.
  doubt formula=yes: Yes, keep the formula | What it settles is deduced, and it holds in every filled row.
  doubt formula=no: No, it is a column of its own | It is imputed like any other.

  doubt partial-sum: Was this column worked out with the blanks skipped?
  doubt partial-sum help: >-
    A spreadsheet's SUM counts a blank as zero. Such a total is too low, and trusting it would turn every missing part
    into a zero.
  doubt partial-sum=recompute: &recompute Yes, work it out again | It counts as missing in those rows, and is computed once the parts are filled.
  doubt partial-sum=zeros: No, the blanks are real zeros | They become 0, and the totals stand.
  doubt partial-sum=leave: &apart Keep it, without its formula | The parts are filled, and may no longer agree with it.

  doubt partial-mean: Was this score worked out from the answered items alone?
  doubt partial-mean help: >-
    Such a score says nothing about the unanswered items. Trusting it would give each of them the row's average, and
    make the results look more certain than they are.
  doubt partial-mean=recompute: *recompute
  doubt partial-mean=leave: *apart

  doubt keying: Should these items count the other way round?
  doubt keying help: An item worded the opposite way cancels the others out unless it is reversed. Check its wording.
  doubt keying=reverse: Yes, turn them round | They count the other way in the score. Their own columns do not change.
  doubt keying=no: No, score them as given | The score follows your list exactly.

  doubt band: Does this column give the range of that number?
  doubt band help: A known range says much about a missing amount, and the two must not contradict each other.
  doubt band=yes: Yes, it is its range | The number is imputed inside the range, and the range follows the number.
  doubt band=no: No, they are separate | Each is imputed on its own.

  doubt panel: Are these repeated measurements of the same people?
  doubt panel help: A person's other visits are the best guide to a missed one, and their rows are not independent.
  doubt panel=yes: Yes, people and visits | Each person's other visits are used, and errors allow for the repeats.
  doubt panel=no: &unrelated No, the rows are unrelated | Every row is treated as a separate case.

  doubt series: Is this one series in time?
  doubt series help: The best guide to a gap in a series is what came before and after it.
  doubt series=yes: Yes, a series | The advice is for a time series.
  doubt series=no: *unrelated

  doubt cluster: Do the rows come in groups, such as schools or clinics?
  doubt cluster help: Ignoring groups blurs the differences between them and makes standard errors too small.
  doubt cluster=yes: Yes, groups | The advice is for clustered data.
  doubt cluster=no: *unrelated

  doubt matched: Are these cases with their matched controls?
  doubt matched help: Imputation that ignores the matching biases the odds ratios.
  doubt matched=yes: Yes, matched sets | The advice is for a case-control study.
  doubt matched=no: *unrelated

  doubt survey: Is this a survey with sampling weights?
  doubt survey help: Estimates that ignore the weights describe the sample and not the population.
  doubt survey=yes: Yes, a weighted survey | The advice is for a survey design.
  doubt survey=no: No, they are ordinary columns | They help to predict the holes, and estimates are not weighted.

  doubt sampling-units: Were the respondents sampled in these groups?
  doubt sampling-units help: >-
    Most surveys draw areas or schools first, and people inside them. Ignoring that makes standard errors too small.
    The survey's documentation calls them PSUs or clusters. To name another column, use --psu.
  doubt sampling-units=yes: Yes, they are the sampling units | Standard errors allow for them.
  doubt sampling-units=no: No, it is an ordinary column | It helps to predict the holes, and is no part of the design.

  doubt strata: Does this column hold the strata of the survey?
  doubt strata help: >-
    If sampling units are numbered afresh in each stratum, then without the strata different units are taken for one,
    and standard errors are wrong. To name another column, use --strata.
  doubt strata=yes: Yes, the strata | Units with the same number in different strata are kept apart.
  doubt strata=no: No, it is an ordinary column | Rows with the same unit number are one unit.

  doubt restarts: Are those who share a number different people?
  doubt restarts help: Sites and arms often number their people from 1. Taken for one person, their visits are mixed up.
  doubt restarts=yes: Yes, the numbers start again | Each has their own visits. The numbers in your data do not change.
  doubt restarts=no: No, one number is one person | All the rows with that number belong together, as in a crossover.

  doubt slips: Is this column fixed for each person, and mistyped here?
  doubt slips help: >-
    One stray cell makes an arm or a baseline score look like something that changes over time, which alters the whole
    analysis. Check your records, and correct the file if the value suggested is not the right one.
  doubt slips=yes: Yes, it is a slip | Those cells get the person's commonest value, or else their first, and are flagged.
  doubt slips=no: No, it really changed | The cells stand, and the column is taken to change from visit to visit.

  doubt blank-times: Do the rows with a blank time belong to these visits?
  doubt blank-times help: A row cannot be analysed until its visit is known.
  doubt blank-times=yes: Yes, place them | Each gets the first free visit after the row above it, and is flagged.
  doubt blank-times=no: No, I will fill them in | The run stops and names the rows.

  doubt visit-order: Is this the order in which the visits took place?
  doubt visit-order help: >-
    The order decides which visit is the last, and who dropped out. For any other order, state the column's levels.
  doubt visit-order=yes: Yes, that is the order | The first named is the earliest.
  doubt visit-order=reverse: No, the other way round | The first named is the latest.
  doubt visit-order=no: No, as the file lists them | The visit that comes first in the file is the earliest.

  doubt absent-rows: Should the absent rows count as missing?
  doubt absent-rows help: A missed visit or a skipped date leaves no blank cell, yet ignoring it can bias the results.
  doubt absent-rows=add: Yes, add them | They are added, and their values count as missing.
  doubt absent-rows=leave: No, they were never due | Only the rows in the file are used.

  doubt per-person: Are these columns fixed for each person?
  doubt per-person help: A value that never changes can be copied from a person's other rows.
  doubt per-person=yes: Yes, they are fixed | They are copied where known, and otherwise drawn once per person.
  doubt per-person=no: No, they can change | They are imputed visit by visit.

  nothing-missing-assumes: "That rests on a guess. $found The guess is: $reply. To change it, decide $id."
  survey-few-units: >-
    $column has only $count values, so the standard errors rest on $count sampling units. If units are numbered afresh
    in each stratum, the errors are wrong until the strata are named with --strata.
  never-together: >-
    No row has both $first and $second, so the data cannot show how the two relate. Any link between their filled
    values comes from the imputation alone.
  never-together-model: >-
    The model uses both $first and $second, and no row has both, so the data cannot estimate it. Leave one of them out.
