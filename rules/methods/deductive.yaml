format: 1
methods:
  - id: deductive
    name: Deduction
    family: Known values
    does: Works out values that other cells settle, such as a part from a total and the remaining parts.
    assumes: The stated rule holds in every row.
    harms: Repeats any error in the cells it reasons from. Cells that no rule settles stay empty.
    suits: any
    valid: always
    needs: other-records
    rank: 25
    uncertainty: model
    sources: scheffer 5.2.3
    built: any
    written: Missing values that other recorded values determined were deduced from them, and no others were filled.
