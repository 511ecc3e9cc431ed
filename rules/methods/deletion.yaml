# A lower rank is better. `valid` and `needs` name entries of requirements.yaml.
format: 1
methods:
  - id: complete-case
    name: Complete cases
    family: Deletion and weighting
    does: Leaves out every row that lacks a value the analysis needs. Nothing is filled in.
    assumes: The complete rows are a fair sample of all rows.
    harms: Loses precision with every row it drops, and is biased when the rows with holes differ from the rest.
    suits: any
    valid: mcar
    needs: complete-rows
    rank: 300
    uncertainty: model
    sources: scheffer 5.2.1
    built: any
    written: Rows with a missing value in the analysis variables were excluded (complete-case analysis).

  - id: available-case
    name: Available cases
    family: Deletion and weighting
    does: Computes each mean and covariance from whichever rows have the columns concerned.
    assumes: Values are missing by pure chance.
    harms: Each figure rests on different rows, so models cannot be compared and the covariances may be impossible.
    suits: continuous
    valid: mcar
    rank: 310
    uncertainty: bootstrap
    sources: scheffer 5.2.2
    built: any
    written: >-
      Each mean and covariance was computed from the rows in which its variables were observed (available-case
      analysis).

  - id: delete-variable
    name: Delete the column
    family: Deletion and weighting
    does: Sets aside columns that are mostly empty. Holes in other columns are left as they are.
    assumes: The study can do without those columns.
    harms: Whatever the column could have told is lost, including its help in filling others.
    suits: flat
    valid: always
    needs: dispensable-column
    rank: 30
    uncertainty: model
    sources: scheffer 7.2.1
    built: any
    written: Variables that were mostly missing were excluded, and nothing was imputed.
    options:
      columns: {type: columns, about: "The columns to delete; by default, those over half empty and not vital."}

  - id: weighting
    name: Nonresponse weighting
    family: Deletion and weighting
    does: Gives more weight to respondents who resemble those who did not respond.
    assumes: Respondents and nonrespondents who are alike in the columns used for weighting would answer alike.
    harms: A few very large weights make estimates unstable. It does not help with single unanswered questions.
    suits: [flat, clustered]
    valid: mar
    needs: survey-design
    rank: 290
    uncertainty: model
    sources: scheffer 3.1.3
    built: [flat, clustered]
    written: Nonresponse was handled by adjusting the weights of the respondents, and nothing was imputed.
    options:  # in a survey, every method that fills holes takes these too
      adjustment:
        type: choice
        choices: [propensity, classes, post-stratification, raking]
        about: >-
          How weights make up for nonrespondents: by each one's chance of responding (the default), within classes,
          or from the population's counts alone.
      adjust_by:
        type: columns
        about: The columns that explain who responded; by default, all that are known for nonrespondents too.
      table:
        type: text
        about: >-
          A file of the population's counts or percentages, which the weights are made to match. It has a column for
          each grouping, named as in your table, and one of counts, with a row for each group.
      trim:
        type: number
        limits: {above: 1}
        about: The largest weight allowed, as a multiple of the mean weight. It trades a little bias for precision.
