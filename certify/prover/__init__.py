"""The inequality prover: a search that proposes proofs, and a kernel that checks them."""
