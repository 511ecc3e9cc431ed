format: 1
methods:
  - id: lookup
    name: Look-up
    family: Known values
    does: Takes each missing value from another table, matched on key columns.
    assumes: The other table is right and measures the same thing.
    harms: Errors in the other table pass for measurements. Cells with no match stay empty.
    suits: any
    valid: always
    needs: other-records
    rank: 20
    uncertainty: model
    sources: scheffer 5.2.3
    built: any
    written: Missing values were looked up in a second table, matched on key variables.
    options:
      table: &table {type: text, about: "The file of the second table. Its columns must be named as yours are."}
      keys: {type: columns, about: "The columns that match its rows to yours; by default, the shared identifiers."}
      sheet: &sheet {type: text, about: "Its sheet, if it is a workbook."}

  - id: cold-deck
    name: Cold deck
    family: Known values
    does: Fills holes with values from an earlier or outside study.
    assumes: The outside values are nearer the truth than anything this table could supply.
    harms: Carries the other study's time and population into this one.
    suits: flat
    valid: mar-totals
    needs: other-records
    rank: 600
    uncertainty: none
    sources: scheffer 5.4.1
    built: any
    written: Missing values were replaced by values drawn from matching records of an outside data set (cold deck).
    options:
      table: *table
      keys: {type: columns, about: "The columns on which a donor must agree; by default, none."}
      sheet: *sheet
