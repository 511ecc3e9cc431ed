"""The facts of a case: measured from the table where it can tell, and otherwise taken from the answers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from advisor.advice.engine import Advice, advise
from advisor.advice.rulebook import Rulebook
from advisor.advice.stated import cause_of, stated_facts
from advisor.missingness.predictors import outcome_p_value
from advisor.missingness.profile import Profile
from advisor.models.compliance import compares_treatments
from advisor.models.formula import Formula
from advisor.models.regression import default_family
from advisor.models.visits.course import outcome_repeats
from advisor.specs.errors import AdvisorError, listing
from advisor.specs.facts import Facts
from advisor.specs.plan import Answers
from advisor.study.asked import read_request
from advisor.tables.column import Status

_TYPE_OF_KIND = {"continuous": "continuous", "count": "continuous", "ordinal": "ordinal"}


class NothingMissing(AdvisorError):
    pass


class Measurement:
    def __init__(self, profile: Profile, answers: Answers, book: Rulebook, reweighting: bool = False) -> None:
        self.profile, self.table, self.answers, self.book = profile, profile.table, answers, book
        self._reweighting = reweighting  # a file of respondents alone has no holes to show who is missing
        for name in [*answers.causes, *answers.vital_columns]:
            self.table[name]  # raises if there is no such column
        self.asked = read_request(answers, self.table, self.structure, book)
        self.analysed = self.asked.columns  # none when nothing in particular was asked
        self.formula: Formula | None = self.asked.for_imputing(self.table)  # the user's own is `asked.model`
        if self.analysed and self.non_compliance:
            self.analysed = tuple(dict.fromkeys([*self.analysed, self._received]))

    @cached_property
    def non_compliance(self) -> bool:
        """Whether the study compares the treatments of a trial in which some did not take what they were assigned."""
        answers = self.answers
        plain = not (self.structure or answers.analysis or answers.of or answers.by or self.table.with_role("weight"))
        wanted = answers.end_use in (None, "analysis") and (answers.model != "" or not self.incomplete)
        stated = answers.data_type in (None, "case-control")
        return plain and wanted and stated and compares_treatments(self.table, self.asked.model)

    @property
    def _received(self) -> str:
        assert self.table.trial and self.table.trial.received
        return self.table.trial.received

    @cached_property
    def incomplete(self) -> list[str]:
        """The columns that have holes and could be filled, worst first."""
        return [column.name for column in self.profile.incomplete if self.table[column.name].known.any()]

    def vital(self, name: str) -> str:
        if name in self.analysed:
            return "yes"
        return self.answers.vital_columns.get(name) or self.answers.vital or str(self.book.facts["vital"].default)

    @cached_property
    def sparse(self) -> list[str]:
        """The columns empty enough for deletion to be considered, other than the model's."""
        needs = [self.book.when(self.book.requirements[need]) for need in self.book.card("delete-variable").needs]
        return [
            name
            for name in self.incomplete
            if all(need.could_hold({"extent": self.profile.columns[name].extent}) for need in needs)
            and name not in self.analysed
            and not any(name in identity.columns for identity in self.table.relations.identities)
        ]

    @cached_property
    def deleted(self) -> list[str]:
        """Each sparse column is settled on its own, before the table is measured."""
        advice = {name: self.advice_for(name) for name in self.sparse}
        return [name for name, given in advice.items() if "delete-variable" in (given.method, *given.alternatives)]

    @cached_property
    def targets(self) -> list[str]:
        """The incomplete columns that matter: the model's, or without one all that are kept."""
        if self.analysed:
            return [name for name in self.incomplete if name in self.analysed]
        return [name for name in self.incomplete if name not in self.deleted]

    @cached_property
    def deduced(self) -> list[str]:
        """The columns that matter and had holes which other cells settled."""
        names = self.analysed or [column.name for column in self.table.modelled]
        return [name for name in names if (self.table[name].status == Status.DEDUCED).any()]

    @cached_property
    def facts(self) -> Facts:
        in_model = [self.table[name] for name in self.analysed]
        if carried := [column.name for column in in_model if column.role == "carry" and column.holes.any()]:
            raise AdvisorError(self.book.say("carried-in-model", columns=listing(carried)))
        names = self.targets or ([] if self.analysed else self.deleted)
        if self.non_compliance:  # who is a complier is unobserved, even when no cell is blank
            facts = dict(self._facts(names or [self._received], "case-control"))
            return self.book.complete(facts | ({} if names else {"known_values": "no"}))
        if not names and self.deduced:
            facts = dict(self._facts(self.deduced, self.data_type))
            return self.book.complete(facts | {"known_values": "yes"})
        if not names and self._reweighting:
            names = list(self.analysed) or [column.name for column in self.table.modelled]
        if not names:
            raise NothingMissing(" ".join(self._why_nothing_is_missing()))
        return self._facts(names, self.data_type)

    def _why_nothing_is_missing(self) -> Iterator[str]:
        scope = f"the model's columns ({listing(self.analysed)})" if self.analysed else "this table"
        if not self.analysed and any(column.holes.any() for column in self.table):
            scope = "the columns that can be modelled"
        yield self.book.say("nothing-missing", scope=scope)
        names = self.analysed or self.table.names
        if skipped := [name for name in names if self.profile.columns[name].not_applicable]:
            yield self.book.say("not-counted", columns=listing(skipped))
        yield from (found.message for found in self.profile.findings if found.kind == "unplanned-visits")
        for found in self.profile.findings:
            if (doubt := found.doubt) and not doubt.answered and found.kind != "structure":
                yield self.book.say(
                    "nothing-missing-assumes", found=found.message, reply=doubt.reply.label, id=doubt.id
                )

    def advice_for(self, name: str) -> Advice:
        """What the rules say of one column taken alone."""
        structured = self.answers.data_type in self.book.data_types(["structured"])
        return advise(self.book, self._facts([name], self.answers.data_type if structured else self.structure))

    def cause(self, name: str) -> str:
        return cause_of(self.book, self.answers, name)

    @cached_property
    def structure(self) -> str | None:
        person, time = self.table.with_role("id"), self.table.with_role("time")
        if self.table.structure:
            return self.table.structure
        if person and person.repeats:
            return "repeated-measures"
        if self.table.with_role("cluster"):
            return "clustered"
        return "time-series" if time and not person and not time.repeats else None

    @property
    def ordered_as_numbers(self) -> list[str]:
        """The model's predictors that hold ordered categories, and get one slope and not a term for each."""
        terms = self.asked.model.terms if self.asked.model else ()
        plain = (f.expression.columns[0] for term in terms for f in term if f.expression.plain and not f.levels)
        return [
            name for name in dict.fromkeys(plain) if self.table[name].modelled and self.table[name].kind == "ordinal"
        ]

    @property
    def data_type(self) -> str | None:
        """As the user stated it, or else the structure. None leaves it to the kinds of the columns."""
        return self.answers.data_type or self.structure

    @cached_property
    def _outcome_predicts_holes(self) -> bool:
        """Under MAR this can be tested. Under MNAR the outcome goes with the holes through the unseen covariate."""
        assert self.formula is not None
        outcome, covariates = self.table[self.formula.outcomes[0]], [self.table[n] for n in self.formula.covariates]
        return outcome_p_value(outcome, covariates) < self.book.settings.significance

    def _repeated_outcome(self, model: Formula) -> str:
        if (self.answers.family or default_family(model, self.table)) != "linear":
            return "categories"
        if (
            self.asked.card.id != "regression"
            or self.table.with_role("cluster")
            or not outcome_repeats(self.table, model)
        ):
            return "other"
        return "arms-differ" if self.profile.arms_differ(model.outcomes[0]) else "measurement"

    def _facts(self, names: Sequence[str], data_type: str | None) -> Facts:
        columns = [self.table[name] for name in names]
        types = {_TYPE_OF_KIND.get(column.kind, "nominal") for column in columns}
        worst = max(names, key=lambda name: self.profile.columns[name].extent)
        facts = stated_facts(self.book, self.answers, names) | {
            "data_type": data_type or ("mixed" if "continuous" in types and len(types) > 1 else min(types)),
            "extent": self.profile.columns[worst].extent,
            "size": self.book.facts["size"].band_of(len(self.table)),
            "vital": self.vital(worst),
            "rows_lost": 100 * self.profile.patterns.incomplete_rows(names) / len(self.table),
            "has_model": self.formula is not None,
            "monotone": self.profile.patterns.monotone,
            "trial": "non-compliance" if self.non_compliance else self.table.trial is not None,
            "labels": any(column.coded for column in columns),
            "survey": bool(self.table.survey_columns),
        }
        if (survey := self.table.survey) and not survey.responded.all():
            skipped = any(column.holes[survey.responded].any() for column in columns)
            facts["nonrespondents"] = "also" if skipped else "only"
        if self.table.grouping:
            apart = {*self.table.relations.per_person, *(self.formula.slopes if self.formula else ())}
            facts["only_measurements"] = not any(column.categorical or column.name in apart for column in columns)
        if facts["mechanism"] == "mcar":
            facts["mcar_contradicted"] = self.profile.contradicts_mcar(names)
        if self.formula:
            facts |= self._of_model(self.formula, names, facts)
        return self.book.complete(facts)

    def _of_model(self, formula: Formula, names: Sequence[str], stated: Mapping[str, object]) -> dict[str, object]:
        outcome, covariates = (bool(set(names) & set(side)) for side in (formula.outcomes, formula.covariates))
        facts: dict[str, object] = {
            "holes_in": "both" if outcome and covariates else "outcome" if outcome else "covariates",
            "auxiliaries": any(c.name not in formula.columns and c.known.any() for c in self.table.modelled),
            "nonlinear": formula.nonlinear,
            "survival": formula.ending is not None,
        }
        unrelated = stated.get("depends_on_outcome") == "no"
        if self.asked.model is None:
            # Only a regression takes its covariates as given, which is what can make complete rows enough.
            return facts | {"holes_in": "both"} | ({"depends_on_outcome": "unknown"} if unrelated else {})
        if self.profile.visits:
            facts["repeated_outcome"] = self._repeated_outcome(self.asked.model)
            facts["auxiliaries"] = self.profile.may_explain_dropout(formula.columns)
        if unrelated and stated["mechanism"] == "mar" and self._outcome_predicts_holes:
            facts |= {"depends_on_outcome": "yes", "outcome_contradicted": "yes"}
        return facts
