"""A hypothesis's error on a hold-out and its true error are within a factor 2, plus a little."""

from certify import Library, Proof
from constants.expr import all_of, ln, symbols

paper = Library()
n, delta = symbols("n delta")
w = ln(2 / delta) / n

proof = Proof("tutorial", "A hold-out estimate, from both sides")
proof.assume("ranges", n >= 1, delta > 0, delta < 1)
L_D = proof.probability("L_D", "the true error of a fixed hypothesis")
L_S = proof.probability("L_S", "its error on n fresh points", on="hold-out")

above = proof.use("above", paper["C.3", "upper"], on="hold-out", delta=delta / 2, w=w)
below = proof.use("below", paper["C.3", "lower"], on="hold-out", delta=delta / 2, w=w)
upper = proof.derive("upper", L_S <= 2 * L_D + 7 * w / 6, using=[above])
lower = proof.derive("lower", L_D <= 2 * L_S + 9 * w / 2, using=[below])
both = proof.derive("both", all_of(upper.claim, lower.claim), using=[upper, lower])
proof.conclude(both, failure=delta)
