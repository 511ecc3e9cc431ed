format: 1
kind: interview
answers:
  end_use: release
  mechanism: mcar
  one_file: 'no'
  data_type: ordinal
  extent: 35.0
  rows_lost: unknown
  size: large
choices:
  seed: 2000
