# What is said about shifts, tipping points, selection models and bounds.
format: 1
wording:
  no-base-method: >-
    The rules name no multiple imputation for these data, so there are no imputed values to shift. Name one with
    --option base=METHOD.
  paragraph-before-shift: Before any adjustment, the imputation assumed that $assumption
