# Scheffer (2000) 7.5 to 7.8: tables whose rows belong together. These sections do not branch on extent or end use.
format: 1
flowcharts:
  - id: time-series-mcar-small
    basis: stated
    sources: scheffer 7.5.1
    when: {data_type: time-series, mechanism: mcar, size: small}
    says: Simple fills, ARIMA, movement ratios or the Bayesian bootstrap will serve. PAN suits a small table.
    lists:
      [complete-case, locf, interpolation, arima, bayesian-bootstrap, period-ratio, year-on-year, neural-network,
       nearest-neighbour, multilevel-da]
    examples:
      fires: {data_type: time-series, mechanism: mcar}
      misses: {data_type: time-series, mechanism: mcar, size: large}

  - id: time-series-mcar-large
    basis: stated
    sources: scheffer 7.5.1
    when: {data_type: time-series, mechanism: mcar, size: large}
    says: A long series allows the Kalman filter in place of PAN.
    lists: kalman
    same_as: time-series-mcar-small
    without: multilevel-da
    examples:
      fires: {data_type: time-series, mechanism: mcar, size: large}
      misses: {data_type: time-series, size: large}
      recommends: kalman

  - id: time-series-mar-small
    basis: stated
    sources: scheffer 7.5.2
    when: {data_type: time-series, mechanism: mar, size: small}
    says: Impute a small table many times with PAN, or else use the Bayesian bootstrap or carry values forward.
    lists: [multilevel-da, bayesian-bootstrap, locf]
    examples:
      fires: {data_type: time-series}
      misses: {data_type: time-series, size: large}
      recommends: kalman

  - id: time-series-mar-large
    basis: stated
    sources: scheffer 7.5.2
    when: {data_type: time-series, mechanism: mar, size: large}
    says: A large table can use the Bayesian bootstrap, carrying forward, the Kalman filter, networks or neighbours.
    lists: [bayesian-bootstrap, locf, kalman, neural-network, nearest-neighbour]
    examples:
      fires: {data_type: time-series, size: large}
      misses: {data_type: time-series}
      recommends: kalman

  - id: time-series-mnar
    basis: stated
    sources: scheffer 7.5.3
    when: {data_type: time-series, mechanism: mnar}
    says: Model why values are missing, then go on as under MAR.
    lists: mechanism-models
    same_as: {mechanism: mar}
    examples:
      fires: {data_type: time-series, mechanism: mnar}
      misses: {data_type: time-series}

  - id: repeated-measures-mcar
    basis: stated
    sources: scheffer 7.6.1
    when: {data_type: repeated-measures, mechanism: mcar}
    says: Delete cases, carry values forward, or use any method that is valid under MAR.
    lists: [complete-case, locf]
    same_as: repeated-measures-mar
    examples:
      fires: {data_type: repeated-measures, mechanism: mcar}
      misses: {data_type: repeated-measures}

  - id: repeated-measures-mar
    basis: stated
    sources: scheffer 7.6.2
    when: {data_type: repeated-measures, mechanism: mar}
    says: >-
      Use a model of each person's course: PAN, the longitudinal Bayesian bootstrap, OSWALD, a mixed model or the
      Kalman filter. Networks suit categories and neighbours suit numbers.
    lists: [multilevel-da, bayesian-bootstrap, dropout-model, mixed-model, kalman, neural-network, nearest-neighbour]
    examples:
      fires: {data_type: repeated-measures, has_model: yes}
      misses: {data_type: repeated-measures, mechanism: mcar}

  - id: repeated-measures-mnar
    basis: stated
    sources: scheffer 7.6.3
    when: {data_type: repeated-measures, mechanism: mnar}
    says: Model why values are missing, then go on as under MAR.
    lists: mechanism-models
    same_as: {mechanism: mar}
    examples:
      fires: {data_type: repeated-measures, mechanism: mnar}
      misses: {data_type: repeated-measures}

  - id: clustered-small
    basis: stated
    sources: scheffer 7.7
    when: {data_type: clustered, mechanism: [mcar, mar], size: small}
    says: Impute a small panel or clustered table many times with PAN.
    lists: multilevel-da
    examples:
      fires: {data_type: clustered}
      misses: {data_type: clustered, size: large}
      recommends: mice

  - id: clustered-large
    basis: inferred
    sources: scheffer 7.7
    when: {data_type: clustered, mechanism: [mcar, mar], size: large}
    says: The section names nothing for a large table. Its limit was that of the program, not of the model.
    same_as: clustered-small
    examples:
      fires: {data_type: clustered, size: large}
      misses: {data_type: clustered}

  - id: clustered-mnar
    basis: stated
    sources: scheffer 7.7
    when: {data_type: clustered, mechanism: mnar}
    says: Model why values are missing, then use PAN.
    lists: mechanism-models
    same_as: {mechanism: mar}
    examples:
      fires: {data_type: clustered, mechanism: mnar}
      misses: {data_type: clustered}

  - id: case-control
    basis: stated
    sources: [scheffer 7.8, scheffer 5.8.6]
    when: {data_type: case-control, mechanism: [mcar, mar]}
    says: >-
      Impute many times from a posterior that respects the design. The section describes non-compliance in a trial
      under this title, so both matched sets and non-compliance are served.
    lists: [case-control-mi, compliance-mi]
    examples:
      fires: {data_type: case-control}
      misses: {data_type: case-control, mechanism: mnar}
      recommends: case-control-mi

  - id: case-control-mnar
    basis: inferred
    sources: [scheffer 7.8, scheffer 7.1]
    when: {data_type: case-control, mechanism: mnar}
    says: The section sets MNAR aside, so the chapter's general advice applies. Model why values are missing first.
    lists: mechanism-models
    same_as: {mechanism: mar}
    examples:
      fires: {data_type: case-control, mechanism: mnar}
      misses: {data_type: case-control}
