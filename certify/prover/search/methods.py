"""The methods, in the order in which they are tried."""

from certify.prover.search import algebraic, analytic, discrete, one_variable, reshaping

# These are tried before the claim is tested at sample points.
QUICK_METHODS = (
    algebraic.by_combination,
    discrete.by_equations,
    discrete.by_needed_cases,
    analytic.by_exact_monotony,
    algebraic.by_quick_solver,
    discrete.by_plain_pieces,
    reshaping.by_exact_squaring,
)

METHODS = (
    discrete.by_sides,
    discrete.by_pieces,
    discrete.by_residues,
    reshaping.by_logarithms,
    one_variable.by_enclosure,
    algebraic.by_factors,
    discrete.by_forgetting,
    algebraic.by_hypotheses,
    analytic.by_plain_monotony,
    algebraic.by_solver,
    reshaping.by_simpler_exponentials,
    discrete.by_naming_floors,
    discrete.by_early_contraposition,
    reshaping.by_fewer_variables,
    analytic.by_simple_slopes,
    one_variable.by_contact,
    one_variable.by_cutting,
    analytic.by_standard_bounds,
    reshaping.by_simpler_functions,
    analytic.by_slopes,
    reshaping.by_squaring,
    reshaping.by_logarithm_of_a_part,
    discrete.by_small_cases,
    analytic.by_concavity,
    analytic.by_landmarks,
    analytic.by_limits,
    reshaping.by_exponentials,
    discrete.by_contraposition,
    discrete.by_any_cases,
    algebraic.by_patient_solver,
)
