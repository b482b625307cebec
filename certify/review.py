"""Check results, and gather what a reader needs: statuses, findings and all that is trusted."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any

from certify.audit import Finding, audit
from certify.calculus import CheckedResult, CheckedStep, Checker, Statement, Step
from certify.calculus.checker import Status, worst
from certify.calculus.records import Quantity
from certify.lemmas.catalogue import CATALOGUE, Entry
from certify.selection import Selection, is_file
from constants.expr import Operand


@dataclass(frozen=True, eq=False)
class Row:
    """A checked result under a unique id: C.4 on a second learner's scheme is "C.4@vote"."""

    id: str
    result: CheckedResult
    entry: Entry | None  # None for a user's own

    @property
    def label(self) -> str:
        return f"{self.id} (NeurIPS {self.entry.neurips})" if self.entry and self.entry.neurips else self.id

    @property
    def is_own(self) -> bool:
        """This project's argument, which is not peer-reviewed."""
        return self.entry is not None and self.entry.is_own

    def step_id(self, name: str) -> str:
        return f"{self.id}.{name}"

    def _repr_html_(self) -> str:
        from certify.report.notebook import cell_html

        return cell_html(row=self)

    def has(self, finding: Finding) -> bool:
        """Whether `finding` lies in this result, for this learner."""
        reading = self.result.proof.reading
        same_learner = reading is None or finding.learner in (None, reading.scheme.learner)
        return self.entry is not None and self.entry.id == finding.result and same_learner

    def constants(self) -> list[str]:
        """The constants that this result's steps mention, in the order that they are derived."""
        proof = self.result.proof
        mentioned = frozenset().union(*(checked.step.claim.variables for checked in self.result.steps))
        return [name for name in (*proof.table.parameters, *proof.table.derived) if name in mentioned]


@dataclass(frozen=True, eq=False)
class Review:
    rows: tuple[Row, ...]  # what was asked for, then all that it rests on
    asked: tuple[Row, ...]
    named: bool  # particular results were asked for, not the whole paper
    findings: tuple[Finding, ...]
    as_printed: bool
    by_result: Mapping[CheckedResult, Row]

    @property
    def status(self) -> Status:
        return worst(result.status for result in self.by_result)

    def __getitem__(self, id: str) -> Row:
        return {row.id: row for row in self.rows}[id]

    def _repr_html_(self) -> str:
        from certify.report.notebook import cell_html

        return cell_html(review=self)

    def source_of(self, row: Row, step: Step) -> Row | None:
        """The result that `step` is an instance of."""
        home = step.instance_of.proof if step.instance_of else None
        return next((self.by_result[used] for used in row.result.rests_on if used.proof is home), None)

    def failures(self, row: Row | None = None) -> list[tuple[Row, CheckedStep]]:
        """The steps that are themselves refuted or unknown: below `row`, or anywhere."""
        found = (pair for each in ([row] if row else self.asked) for pair in each.result.failures())
        unique = {(self.by_result[result], step.step.name): step for result, step in found}
        return [(owner, step) for (owner, _), step in unique.items()]

    def cited(self) -> dict[Statement, list[tuple[Row, CheckedStep]]]:
        """Each cited theorem, with the steps that are instances of it."""
        theorems: dict[Statement, list[tuple[Row, CheckedStep]]] = {}
        for row, checked in self._steps("cited"):
            if checked.step.instance_of:
                theorems.setdefault(checked.step.instance_of, []).append((row, checked))
        return theorems

    def argued(self) -> list[tuple[Row, CheckedStep]]:
        """Each argued step once, however many schemes or results it serves."""
        unique: dict[tuple[object, str], tuple[Row, CheckedStep]] = {}
        for row, checked in self._steps("argued"):
            unique.setdefault((checked.step.claim, checked.step.says), (row, checked))
        return list(unique.values())

    def identified(self) -> list[tuple[Row, Step, Quantity, Quantity]]:
        """Each quantity that a user passes for one of a statement's. No rule can check that they agree."""
        return [
            (row, checked.step, ours, theirs)
            for row in self.rows
            if row.entry is None
            for checked in row.result.steps
            for ours, theirs in checked.step.identifies
            if ours is not theirs
        ]

    def _steps(self, kind: str) -> list[tuple[Row, CheckedStep]]:
        return [
            (row, checked) for row in self.rows for checked in row.result.steps if checked.step.kind == kind
        ]


def check(
    *results: str | PathLike[str],
    learner: str | None = None,
    c1: Operand | None = None,
    c2: Operand | None = None,
    C: Operand | None = None,
    as_printed: bool = False,
    own: bool = False,
    checker: Checker | None = None,
    **scheme: Any,
) -> Review:
    """Check `results` (ids, or .py files, which are run), or the whole paper, and with `own` ours too.

    `scheme` holds fields of `Scheme.of`, as exact numbers.
    """
    names = [fspath(result) for result in results]
    constants = {name: value for name, value in (("c1", c1), ("c2", c2), ("C", C)) if value is not None}
    selection = Selection(learner, scheme, constants, as_printed)
    proofs = selection.named(names) if names else selection.everything(own)
    checker = checker or Checker()
    asked = [checker.check(proof) for proof in proofs]
    by_result = _rows([*asked, *(used for result in asked for used in result.ancestry())])
    rows = tuple(dict.fromkeys(by_result.values()))

    findings: tuple[Finding, ...] = ()
    about_paper = any((entry := by_result[result].entry) and not entry.is_own for result in asked)
    if about_paper and not (names and all(map(is_file, names))):
        findings = tuple(finding for finding in audit(checker) if any(row.has(finding) for row in rows))
    return Review(
        rows,
        tuple(dict.fromkeys(map(by_result.__getitem__, asked))),
        bool(names),
        findings,
        as_printed,
        by_result,
    )


def _rows(results: Iterable[CheckedResult]) -> dict[CheckedResult, Row]:
    """One row for each result, shared by copies that say the same and fare the same."""
    rows: dict[object, Row] = {}
    by_result = {}
    for result in results:
        proof = result.proof
        scheme = proof.reading.scheme if proof.reading else None
        entry = CATALOGUE.get(proof.id) if proof.is_catalogued else None
        key = (proof.id, scheme, result.status, tuple(step.claim for step in proof.steps)) if entry else proof
        if key not in rows:
            taken = {row.id for row in rows.values()}
            names = [
                proof.id,
                *([f"{proof.id}@{scheme.learner}"] if scheme else []),
                f"{proof.id}@{len(rows)}",
            ]
            rows[key] = Row(next(name for name in names if name not in taken), result, entry)
        by_result[result] = rows[key]
    return by_result
