"""One result in the terminal: its statement, its letters, and each step with what it uses and its slack."""

from certify.calculus import CheckedStep, Step
from certify.calculus.records import CERTAIN
from certify.cli.output import print_paragraph
from certify.figures import comparison, figure, percent
from certify.review import Review, Row
from certify.slack import sides_of, tight_within
from certify.verdict import why_not
from constants.expr import Formula, all_of, var
from constants.notation import as_text

INDENT = " " * 6


def print_result(review: Review, row: Row) -> None:
    proof = row.result.proof
    print_paragraph(f"{row.label}: {proof.title or 'your proof'} [{row.result.status}, {proof.provenance}]")
    if row.entry and row.entry.scope:
        print_paragraph(row.entry.scope, first="  about   ")
    if proof.reading:
        print_paragraph(proof.reading.scheme.as_options(), first="  scheme  ")
    if proof.assumptions:
        print_paragraph("; ".join(as_text(fact.claim) for fact in proof.assumptions), first="  assume  ")
    if proof.integers:
        print_paragraph(", ".join(as_text(var(name)) for name in sorted(proof.integers)), first="  whole   ")
    for statement in proof.statements.values():
        chance = (
            "" if statement.failure is CERTAIN else f", except with probability {as_text(statement.failure)}"
        )
        print_paragraph(f"{as_text(statement.conclusion)}{chance}", first="  then    ")
    for name, quantity in proof.quantities.items():
        print_paragraph(f"{as_text(var(name))}: {quantity.meaning}", first="  where   ")
    if reading := proof.reading:
        for name in row.constants():
            print_paragraph(
                f"{as_text(var(name))} = {figure(reading[name])}: {reading.table.meaning(name)}",
                first="  with    ",
            )
    cases: tuple[Formula, ...] = ()
    for checked in row.result.steps:
        if checked.step.cases and checked.step.cases != cases:
            cases = checked.step.cases
            print()
            print_paragraph(f"{as_text(all_of(*cases))}:", first="  Where ")
        elif cases and not checked.step.cases and not proof.is_closed(checked.step.claim):
            cases = ()
            print("\n  In every case:")
        _print_step(review, row, checked)


def _print_step(review: Review, row: Row, checked: CheckedStep) -> None:
    step = checked.step
    kind = "assumed by you" if checked.assumed_by_user else step.kind
    status = "trusted" if checked.status == "proved" and step.kind in ("argued", "cited") else checked.status
    print(f"\n  {step.name} [{status}, {kind}, {step.provenance}]")
    print_paragraph(as_text(step.claim), first=INDENT)
    if step.says:
        print_paragraph(step.says, first=INDENT)
    notes = []
    sources = [used.name if isinstance(used, Step) else f"({used.name})" for used in step.uses]
    if statement := step.instance_of:
        sources.insert(0, statement.id)
    if sources:
        notes.append("uses " + ", ".join(sources))
    if step.event:
        notes.append(f"spends {as_text(step.event.total)}")
    if step.exercised_by:
        notes.append(f"exercised by the experiment {step.exercised_by}")
    notes += [why_not(row, checked)] if checked.status != "proved" else _slack(row, step)
    if notes:
        print_paragraph("; ".join(notes), first=INDENT)


def _slack(row: Row, step: Step) -> list[str]:
    if step.problem is None or step.underpins_all:
        return []
    if values := sides_of(row.result.proof, step):
        return [f"{comparison(each)}, slack {percent(each.slack)}" for each in values]
    share = tight_within(row.result.proof, step)
    return [f"slack under {percent(share)} at some point"] if share else []
