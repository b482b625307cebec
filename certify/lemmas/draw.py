"""t voters drawn from a fixed family mislead on little mass: a tail bound at each z, then Markov over z."""

from certify.calculus import Proof, Step
from certify.lemmas.library import Library
from constants.errors import BadInput
from constants.expr import Expr, ln, var
from constants.symbols import V, alpha, beta, delta, mu, t

ENOUGH_VOTERS = t >= V * ln(2 / (delta * mu))


def assume_voters(proof: Proof) -> None:
    proof.assume("some-voters", t >= 1, mu > 0)
    proof.assume("enough-voters", ENOUGH_VOTERS)


def _votes(proof: Proof, paper: Library) -> tuple[Expr, Expr]:
    if paper.reading.scheme.voters is None:
        raise BadInput(f"{proof.id} is about drawn voters: give an alpha below beta")
    whole = proof.probability("a_bar", "the share of the whole family that errs at z", pointwise=True)
    drawn = proof.probability(
        "a_hat", "the share of the t drawn voters that err at z", on="draw", pointwise=True
    )
    proof.assume("level", delta > 0)
    assume_voters(proof)
    return whole, drawn


def _misled_mass(proof: Proof, paper: Library, tail: Step, level: Expr) -> tuple[Expr, Step]:
    """The indicator that `tail` fails at z, and that its mass passes μ with chance at most `level`."""
    misled = proof.indicator("misled", tail.seen_from(()).opposite())
    mass = proof.mean("Misled", "the mass on which the draw misleads", of=misled)
    expected = proof.expected_mass("fubini", tail, of=mass, called="E", says="The draw is independent of z.")
    return misled, proof.use("markov", paper["markov"], [expected], on="draw", X=mass, delta=level)


def draw(paper: Library) -> Proof:
    """L^β of the drawn voters is at most L^α of the family plus μ."""
    proof = paper.start("draw")
    whole, drawn = _votes(proof, paper)
    family_errs = proof.indicator("family_errs", whole >= alpha)
    drawn_err = proof.indicator("drawn_err", drawn >= beta)
    L = proof.mean("L_alpha", "the mass on which at least α of the whole family errs", of=family_errs)
    L_drawn = proof.mean("L_beta", "the mass on which at least β of the drawn voters err", of=drawn_err)

    with proof.case("mostly-right", whole < alpha):
        tail = proof.use(
            "tail",
            paper["chernoff-upper"],
            on="draw",
            chance=whole,
            share=drawn,
            p=alpha,
            q=beta,
            n=t,
            rate=1 / V,
            delta=delta / 2 * mu,
        )
    misled, small = _misled_mass(proof, paper, tail, delta / 2)
    pointwise = proof.derive("pointwise", drawn_err <= family_errs + misled, [drawn_err, family_errs, misled])
    bound = proof.derive("bound", L_drawn <= L + mu, [proof.lift("integrated", pointwise), small])
    proof.conclude(bound, failure=delta / 2)
    return proof


def draw_close(paper: Library) -> Proof:
    """The drawn share is within β − α of the family's, off a set of mass μ."""
    proof = paper.start("draw-close")
    whole, drawn = _votes(proof, paper)

    tail = proof.use(
        "tail",
        paper["hoeffding"],
        on="draw",
        chance=whole,
        share=drawn,
        xi=beta - alpha,
        n=t,
        rate=1 / V,
        delta=delta * mu,
    )
    close = proof.derive("close", abs(drawn - whole) <= beta - alpha, [tail])
    _, small = _misled_mass(proof, paper, close, delta)
    proof.conclude(proof.derive("bound", var("Misled") <= mu, [small]), failure=delta)
    return proof
