format: 1
methods:
  - id: locf
    name: Last value carried forward
    family: Time
    does: Repeats the last observed value until the next one.
    assumes: Nothing changes while it is unobserved.
    harms: Biases results in either direction, and makes standard errors too small.
    suits: [time-series, repeated-measures]
    valid: never
    rank: 640
    uncertainty: bootstrap
    sources: [scheffer 5.4.4, van-buuren ch. 1]

  - id: interpolation
    name: Interpolation
    family: Time
    does: Draws a line or a curve through the values on each side of a gap.
    assumes: The series moves smoothly, and gaps are short.
    harms: Flattens peaks and seasons inside long gaps.
    suits: time-series
    valid: mar-totals-prediction
    rank: 540
    uncertainty: none
    sources: scheffer 5.5

  - id: arima
    name: ARIMA model
    family: Time
    does: Fills gaps from a model of how each value depends on the ones before it.
    assumes: After differencing, the series behaves the same way throughout.
    harms: A wrong order gives confident, wrong fills.
    suits: time-series
    valid: mar
    rank: 85
    uncertainty: draws
    sources: scheffer 5.5.1

  - id: kalman
    name: Kalman smoother
    family: Time
    does: Fills gaps from a model of level, trend and season, using the values before and after.
    assumes: The series is a slowly changing pattern plus noise.
    harms: Smooths over sudden breaks.
    suits: time-series
    valid: mar
    rank: 80
    uncertainty: draws
    sources: scheffer 5.5.2

  - id: period-ratio
    name: Period-on-period ratio
    family: Time
    does: Multiplies a unit's previous value by the average movement of the other units.
    assumes: Units move together from one period to the next.
    harms: Does not keep relations between columns.
    suits: [time-series, repeated-measures]
    valid: mar-totals
    rank: 545
    uncertainty: bootstrap
    sources: scheffer 5.5.3

  - id: year-on-year
    name: Year-on-year ratio
    family: Time
    does: Multiplies the value of a year earlier by the average movement since.
    assumes: Movement from year to year is small and steady.
    harms: Distorts spread and relations between columns.
    suits: [time-series, repeated-measures]
    valid: mar-totals
    rank: 550
    uncertainty: bootstrap
    sources: scheffer 5.5.4
