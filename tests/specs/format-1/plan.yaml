format: 1
kind: plan
source:
  example: clinic
setup:
  missing_codes: ['-99']
  columns:
    sex: {levels: [male, female]}
    age: {kind: continuous, bounds: '0:120'}
answers:
  end_use: analysis
  model: pressure ~ age + sex + bmi
  family: linear
  causes: {pressure: mnar, bmi: unknown}
  shifts: {pressure: 4.0}
  depends_on_outcome: 'yes'
choices:
  method: delta-adjustment
  options: {numbers: normal, donors: 5, predictors: selected}
  column_models: {bmi: matching}
  m: 3
  iterations: 4
  seed: 7
rules: rules
