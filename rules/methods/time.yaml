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
    built: any
    written: Each missing value was replaced by the last value observed before it.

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
    built: any
    written: Missing values were interpolated in time between the values on either side.
    options:
      shape: {type: choice, default: line, choices: [line, curve], about: "A straight line, or a smooth curve that never overshoots."}

  - id: arima
    name: ARIMA model
    family: Time
    does: Fills gaps from a model of how each value depends on the ones before it.
    assumes: After differencing, the series behaves the same way throughout.
    harms: A wrong order gives confident, wrong fills.
    suits: time-series
    valid: mar
    rank: 85
    uncertainty: rubin
    sources: scheffer 5.5.1
    built: any
    written: >-
      Gaps were handled by multiple imputation from an ARIMA model, with its parameters and then the missing values
      drawn given the observations on both sides.
    options:
      order:
        type: text
        default: 0,1,1 1,0,0 1,0,1 2,0,1 1,1,1 0,2,2 0,1,1+season
        about: >-
          One order p,d,q, or several with spaces between, of which the one that best fills hidden stretches is used.
          +season adds seasonal terms (0,1,1) for a season of up to 12 rows.
      season: &season
        type: text
        default: auto
        about: Its length in rows (12, or 24,168 for two), or none. With auto, the calendar's seasons are tested.
      usual_seasons: &usual
        type: text
        default: 4 5 6 7 12 24 48 52 96 168 365.25
        about: The lengths that auto tests when the times are not dates or years.
      scale: &scale
        type: choice
        default: auto
        choices: [auto, raw, log, ranks]
        about: With auto, logs if the series swings more when it is high, and ranks if it has a heap of zeros.
      predictors: &predictors
        type: columns
        about: The columns that help to fill the others, besides the model's. If unset, those that clearly move with them.
      most_predictors: &most
        type: integer
        default: 6
        limits: {from: 0, to: 50}
        about: How many other series may be chosen to help fill one.
      clearly_better: &better
        type: number
        default: 0.15
        limits: {from: 0, to: 1}
        about: Another method is pointed out if its error on hidden stretches is smaller by this share.
      least_held: &held
        type: number
        default: 0.85
        limits: {from: 0, to: 1}
        about: The intervals are called too narrow if they hold less than this share of the hidden values.

  - id: kalman
    name: Kalman smoother
    family: Time
    does: Fills gaps from a model of level, trend and season, using the values before and after.
    assumes: The series is a slowly changing pattern plus noise.
    harms: Smooths over sudden breaks.
    suits: time-series
    valid: mar
    rank: 80
    uncertainty: rubin
    sources: scheffer 5.5.2
    built: any
    written: >-
      Gaps were handled by multiple imputation from a structural time-series model (Kalman smoothing), with its
      parameters and then the missing values drawn given the observations on both sides.
    options:
      model:
        type: text
        default: level swings level+swings trend trend+swings level+season trend+swings+season
        about: >-
          One of level, swings, level+swings, trend and trend+swings, or several with spaces between, of which the one
          that best fills hidden stretches is used. +season lets a season of up to 12 rows change from year to year.
      season: *season
      usual_seasons: *usual
      scale: *scale
      predictors: *predictors
      most_predictors: *most
      clearly_better: *better
      least_held: *held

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
    built: any
    written: >-
      Each missing value was replaced by the previous value multiplied by the average movement between the two periods.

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
    built: any
    written: Each missing value was replaced by that of a year earlier multiplied by the average yearly movement.
    options:
      year: {type: integer, limits: {from: 1, to: 1000000}, about: "The number of rows in a year, if the times do not say."}
