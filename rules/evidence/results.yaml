format: 1
outcomes: {}
