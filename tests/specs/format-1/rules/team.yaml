format: 1
sources:
  - {id: handbook, short: Handbook (2026), reference: The team's handbook.}
flowcharts:
  - id: team-high
    basis: stated
    sources: handbook 2.1
    when: {data_type: nominal, mechanism: mar, extent: {above: 30, to: 50}}
    says: Use chained equations.
    lists: mice
    overrides: nominal-mar
    examples: {fires: {data_type: nominal, extent: 40}, misses: {extent: 40}, recommends: mice}
cautions:
  - id: team-no-pmm
    title: Not once
    when: {end_use: {not: prediction}}
    finding: We need intervals.
    verdict: Do not match once.
    sources: handbook
    against: pmm
    examples: {fires: {}, misses: {end_use: prediction}}
settings:
  iterations: 15
