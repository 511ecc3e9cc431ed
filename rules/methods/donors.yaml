format: 1
methods:
  - id: random-hot-deck
    name: Random hot deck
    family: Donors
    does: Copies each missing value from a row picked at random from the same class.
    assumes: Within a class, values are missing by chance.
    harms: Weakens relations with columns that did not form the classes.
    suits: flat
    valid: mar-totals
    rank: 450
    uncertainty: bootstrap
    sources: scheffer 5.4.2
    built: any
    written: Missing values were replaced by values from donors drawn at random within imputation classes (hot deck).
    options:
      classes: &classes
        type: columns
        about: The columns that form the classes, most important first. Without any, classes are found for you.
      find: &find
        type: choice
        choices: [scores, tree]
        default: scores
        about: How classes are found. Scores use the chance of a hole and the predicted value; a tree, only the value.
      groups: &groups
        type: integer
        limits: {from: 2}
        about: How many groups each number or score is cut into, or a tree's leaves. By default it grows with the rows.
      smallest: &smallest
        type: integer
        default: 3
        limits: {from: 1}
        about: The fewest observed values that a class may have. A smaller one is merged or widened.
      tolerated_bias: &bias
        type: number
        default: 0.5
        limits: {from: 0}
        about: The bias in a column's mean, in standard errors, beyond which a poor set of classes brings a warning.
      replacement:
        type: choice
        choices: [no, yes]
        default: no
        about: Whether a donor may be used again before the others in its class have been used.
      weights: {type: text, about: A column that makes each donor's chance of being drawn larger or smaller.}

  - id: sequential-hot-deck
    name: Sequential hot deck
    family: Donors
    does: Copies each missing value from the last row before it in the same class.
    assumes: Neighbouring rows in a class are alike.
    harms: Depends on the order of the file, and one donor can fill a whole run of holes.
    suits: flat
    valid: mar-totals
    rank: 460
    uncertainty: bootstrap
    sources: scheffer 5.4.3
    built: any
    written: Missing values were replaced by the preceding observed value in the same class (sequential hot deck).
    options:
      classes: *classes
      find: *find
      groups: *groups
      smallest: *smallest
      tolerated_bias: *bias
      order: {type: columns, about: "The columns to sort by first; by default, the rows keep the order of the file."}

  - id: hierarchical-hot-deck
    name: Hierarchical hot deck
    family: Donors
    does: Looks for a donor in a narrow class, and widens the class until it finds one.
    assumes: Within the class used, values are missing by chance.
    harms: Numbers must be cut into groups, which loses detail.
    suits: flat
    valid: mar-totals
    rank: 440
    uncertainty: bootstrap
    sources: scheffer 5.4.3
    built: any
    written: >-
      Missing values were replaced by values from donors drawn within the narrowest of a series of nested classes that
      held enough of them (hierarchical hot deck).
    options: {classes: *classes, groups: *groups, smallest: *smallest, tolerated_bias: *bias}

  - id: nearest-neighbour
    name: Nearest neighbour
    family: Donors
    does: Copies each missing value from the most similar row that has it.
    assumes: Every row with a hole has a close neighbour without one.
    harms: >-
      Neighbours grow distant as columns multiply, and no valid standard error is known. Every row with a hole is
      compared with every other, so ten times the rows take a hundred times as long.
    suits: flat
    valid: mar
    rank: 520
    uncertainty: none
    sources: scheffer 5.7.1
    built: any
    written: Missing values were replaced by the value of the nearest row in which the variable was observed.
    options:
      columns: {type: columns, about: "The columns on which distance is measured; by default, all."}
      distance:
        type: choice
        choices: [euclidean, mahalanobis]
        default: euclidean
        about: Mahalanobis distance stops related columns from counting twice, and is slower.
      ranks:
        type: choice
        choices: [no, yes]
        default: no
        about: Whether to measure on ranks, which helps when some values are extreme.

  - id: pmm
    name: Predictive mean matching
    family: Donors
    does: Predicts each missing value by regression, then copies a real value from a row with a similar prediction.
    assumes: Recorded values explain the holes, and similar rows exist to copy from.
    harms: Done once, it has no valid standard error. It cannot go beyond the observed range.
    suits: flat
    valid: mar
    rank: 510
    uncertainty: none
    sources: [scheffer 5.6.2, van-buuren ch. 3]
    built: any
    written: Missing values were imputed once by predictive mean matching.
    options:
      donors: {type: integer, default: 5, limits: {from: 1}, about: How many of the closest rows a donor is drawn from.}
