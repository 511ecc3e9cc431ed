format: 1
methods:
  - id: mean
    name: Mean
    family: Means
    does: Puts the column's mean in each of its holes.
    assumes: Values are missing by pure chance, and only the mean or total is wanted.
    harms: Shrinks the spread and weakens every relation with other columns.
    suits: [continuous, ordinal]
    valid: mcar-totals
    needs: numbers
    rank: 560
    uncertainty: bootstrap
    sources: [scheffer 5.3.1, howell]
    built: any
    written: Missing values were replaced by the mean of the observed values of the variable.

  - id: median
    name: Median
    family: Means
    does: Puts the column's middle value in each of its holes.
    assumes: Values are missing by pure chance, and the column is skewed or ordered.
    harms: Shrinks the spread, weakens relations, and moves the mean of a skewed column.
    suits: [continuous, ordinal]
    valid: never
    rank: 620
    uncertainty: bootstrap
    sources: scheffer 5.3.3
    built: any
    written: Missing values were replaced by the median of the observed values of the variable.

  - id: mode
    name: Mode
    family: Means
    does: Puts the column's commonest value in each of its holes.
    assumes: Values are missing by pure chance.
    harms: Makes the commonest category look commoner than it is.
    suits: categorical
    valid: never
    rank: 630
    uncertainty: bootstrap
    sources: scheffer 5.3.2
    built: any
    written: Missing values were replaced by the most frequent observed value of the variable.

  - id: stochastic-mean
    name: Mean with random noise
    family: Means
    does: Fills each hole with the column's mean plus a normal draw that has the column's spread.
    assumes: Values are missing by pure chance, and the column is roughly normal.
    harms: Keeps the spread, but weakens relations with other columns and can give impossible values.
    suits: continuous
    valid: mcar-totals
    rank: 570
    uncertainty: bootstrap
    sources: scheffer 5.3.5
    built: any
    written: Missing values were replaced by the observed mean plus a normally distributed residual.

  - id: class-mean
    name: Mean within classes
    family: Means
    does: Divides the rows into classes and fills each hole with the mean of its class.
    assumes: Within a class, values are missing by chance.
    harms: Shrinks the spread, and distorts relations with columns that did not form the classes.
    suits: [continuous, ordinal]
    valid: mar-totals
    needs: numbers
    rank: 430
    uncertainty: bootstrap
    sources: [scheffer 5.3.6, zhou 4.1]
    built: any
    written: Missing values were replaced by the mean of the observed values in the same imputation class.
    options:
      classes:
        type: columns
        about: The columns that form the classes, most important first. Without any, classes are found for you.
      find:
        type: choice
        choices: [scores, tree]
        default: scores
        about: How classes are found. Scores use the chance of a hole and the predicted value; a tree, only the value.
      groups:
        type: integer
        limits: {from: 2}
        about: How many groups each number or score is cut into, or a tree's leaves. By default it grows with the rows.
      smallest:
        type: integer
        default: 3
        limits: {from: 1}
        about: The fewest observed values that a class may have. A smaller one is merged or widened.
      tolerated_bias:
        type: number
        default: 0.5
        limits: {from: 0}
        about: The bias in a column's mean, in standard errors, beyond which a poor set of classes brings a warning.

  - id: missing-indicator
    name: Missing indicator
    family: Means
    does: Fills a predictor's holes with a constant and adds a column that flags them.
    assumes: The aim is prediction, and new cases will have holes for the same reasons.
    harms: Biases coefficients outside randomised trials.
    suits: flat
    valid: prediction
    rank: 610
    uncertainty: bootstrap
    sources: [howell, sisk]
    built: any
    written: >-
      Missing values of predictors were replaced by a constant, and an indicator of missingness for each such predictor
      was added to the model.

  - id: person-mean
    name: Person mean
    family: Means
    does: Fills an unanswered item with the mean of that person's other items on the same scale.
    assumes: The items measure one thing and have similar means.
    harms: Makes the scale look more consistent than it is.
    suits: ordinal
    valid: equal-items
    needs: numbers
    rank: 580
    uncertainty: bootstrap
    sources: [scheffer 3.5.9, eekhout]
    built: any
    written: Unanswered items were replaced by the mean of the person's answers to the other items of the scale.
    options: &items
      items:
        type: columns
        about: >-
          The items of the scale, with a minus before any worded in reverse. By default, the table's declared scales,
          or else all its ordered columns of numbers.
      least_answered:
        type: number
        default: 0.5
        limits: {above: 0, to: 1}
        about: The share of the items that a person must have answered for the rest to be filled.

  - id: relative-mean
    name: Relative mean
    family: Means
    does: Fills an unanswered item with its mean, scaled by how high that person answers the other items.
    assumes: The items measure one thing.
    harms: Makes the scale look more consistent than it is.
    suits: ordinal
    valid: mcar-totals
    needs: numbers
    rank: 575
    uncertainty: bootstrap
    sources: scheffer 3.5.9
    built: any
    written: >-
      Unanswered items were replaced by the item's mean, multiplied by the ratio of the person's answers to the means
      of the items answered (relative mean substitution).
    options: *items
