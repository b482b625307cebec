"""Where the printed proof does not close, found by running the lemma modules on the printed values."""

from certify.audit.book import book_findings
from certify.audit.finding import Finding
from certify.audit.paper import paper_findings
from certify.calculus import Checker

__all__ = ["Finding", "audit"]


def audit(checker: Checker) -> tuple[Finding, ...]:
    return (*paper_findings(checker), *book_findings(checker))
