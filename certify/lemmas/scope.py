"""In words, what each result is about: the part of its statement that is no inequality."""

_SAMPLE = "H has VC dimension d, and S holds m = m₀·R^l independent points, for whole m₀ < R and l."
_ANY_T = (
    f"{_SAMPLE} T is any fixed sequence. The family is ERM on each sequence of Split(S; T), "
    "and a child's T also holds its block's kept points."
)
_FAMILY = f"{_SAMPLE} The family is ERM on each sequence of Split(S; ∅)."
_DRAWN = f"{_FAMILY} From it t voters are drawn, uniformly and with replacement."
_ADMISSIBLE = "H has VC dimension d. Each family's sample has a size m₀·R^l, and all points are independent."
_VOTE = f"{_ADMISSIBLE} The learner is the majority of t voters drawn from a family on n points."
_TIE_BREAK = (
    f"{_ADMISSIBLE} Families on n₁ and n₂ points each draw t voters. The learner follows them where 1 − β "
    "of both agree, and elsewhere ERM on those of n_tie further points at which β of either errs."
)
_TRIMMED = "Any m: each family's part is trimmed to the largest size m₀·R^l that fits, and power is R^l."
_FIXED_FAMILY = "From a fixed family t voters are drawn, uniformly and with replacement."

SCOPES = {
    "region": "H has VC dimension d. The region A is independent of a sample of n independent points.",
    "split": "One level of the split, on m = m₀·R^l points, with l ≥ 1.",
    "A": "Algorithm 2 on m = 3^j points has ⌊j/6⌋ levels, each of 27 calls.",
    "kept": f"{_ANY_T} The region A is independent of block j's kept points.",
    "blocks": _FAMILY,
    "C.5": "Any family that is made of B blocks with equally many voters. The second conclusion is the "
    "profile of votes at which the first is an equality.",
    "C.4": _ANY_T,
    "C.1": _FAMILY,
    "draw": _FIXED_FAMILY,
    "C.2": f"{_DRAWN} The paper's t is the one for μ = (d + ln(1/δ))/m.",
    "3.1": _VOTE,
    "D.1": _TIE_BREAK,
    "every-size": _TRIMMED,
    "1.1": "H has VC dimension d. Any m points are cut into three parts of n_third = ⌊m/3⌋. "
    "The tie-break learner, trimming as in every-size, and that of Hanneke, Larsen and Zhivotovskiy train "
    "on one each, and the one with fewer mistakes on the last is kept. Y stands for ln⁵(n_third/d).",
    "C.4-termwise": _ANY_T,
    "leave-one-out": "Any family that is made of B blocks with equally many voters.",
    "own-induction": _ANY_T,
    "margin": _FAMILY,
    "own-drawn": _DRAWN,
    "draw-close": _FIXED_FAMILY,
    "vote": _VOTE,
    "tie-break": _TIE_BREAK,
    "gated": f"{_ADMISSIBLE} A family on n points votes, or t voters drawn from it. Where no label has more "
    "than 1 − β of the votes, ERM on those of n_tie further points that fall there decides.",
    "own-every-size": _TRIMMED,
}
