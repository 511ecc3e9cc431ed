"""The file formats, by suffix. Imports nothing, so that a file picker can start quickly."""

DELIMITED = (".csv", ".tsv", ".tab", ".txt")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
LABELLED = (".sav", ".zsav", ".por", ".dta", ".sas7bdat", ".xpt")
SUFFIXES = (*DELIMITED, *WORKBOOKS, *LABELLED, ".parquet")
WRITABLE = (".csv", ".xlsx", ".sav", ".dta", ".parquet")
