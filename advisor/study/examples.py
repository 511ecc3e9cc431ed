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
    "questionnaire": Example(
        "Staff questionnaire (simulated)",
        "300 simulated employees answering four questions from disagree to agree. Newer staff skip more of them.",
    ),
}
