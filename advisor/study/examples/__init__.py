"""The built-in examples, by name. Listing them loads nothing heavy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    title: str
    about: str


EXAMPLES = {
    "election": Example(
        "1996 US election survey (real data, holes added)",
        "944 voters from the American National Election Studies, public domain, as shipped with statsmodels. Income "
        "and political leaning were blanked at random given age and education.",
    ),
    "insurance": Example(
        "RAND health insurance study (real data, holes added)",
        "2,019 records from the RAND Health Insurance Experiment, public domain, as shipped with statsmodels. The "
        "disease score was blanked at random given doctor visits.",
    ),
    "clinic": Example(
        "Blood pressure clinic (simulated)",
        "400 simulated patients. The young more often lack a blood pressure, and the old a body mass index. In truth "
        "each unit of body mass index adds 0.8 to the pressure.",
    ),
    "dropout": Example(
        "Depression trial with dropout (simulated)",
        "240 simulated patients, given usual care or therapy and scored at four visits. Those doing badly tend to "
        "leave, above all on usual care. In truth therapy lowers the score by 4 points at month 8.",
    ),
    "co2": Example(
        "Carbon dioxide at Mauna Loa (real time series)",
        "Weekly readings from 1958 to 2001, by Keeling and Whorf, public domain, as shipped with statsmodels. The 59 "
        "weeks without a reading have no row.",
    ),
    "questionnaire": Example(
        "Staff questionnaire (simulated)",
        "300 simulated employees answering four questions from disagree to agree. Newer staff skip more of them.",
    ),
    "matched": Example(
        "Matched case-control study (simulated)",
        "150 simulated cases, each with two controls matched on age, sex and neighbourhood. In truth smoking "
        "multiplies the odds of being a case by 2.5, and each gram of fibre by 0.9.",
    ),
    "compliance": Example(
        "Trial with non-compliance (simulated)",
        "600 simulated patients assigned to exercise or usual care. Those in more pain often refused, and some lack a "
        "final score. In truth exercise lowers pain by 8 points in those who take it up.",
    ),
    "schools": Example(
        "Pupils in schools (simulated)",
        "About 900 simulated pupils in 45 schools. Weaker pupils more often lack a final score, and some schools did "
        "not report their budget. In truth each point of the entry test adds 0.6 to the score.",
    ),
    "survey": Example(
        "Weighted health survey (simulated)",
        "A stratified sample from 120,000 simulated adults. The young more often answered nothing, and the old "
        "skipped more questions. In truth 15.9% of the population have diabetes.",
    ),
}
