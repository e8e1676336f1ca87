"""Prove who wins, and count move paths."""

from clobber.solver.all_moves import Survey, solve_moves, survey_for
from clobber.solver.paths import divide, perft
from clobber.solver.prover import Bounds, Prover
from clobber.solver.solving import Solution, Winner, outcome_class, solve, solve_for

__all__ = [
    "Bounds",
    "Prover",
    "Solution",
    "Survey",
    "Winner",
    "divide",
    "outcome_class",
    "perft",
    "solve",
    "solve_for",
    "solve_moves",
    "survey_for",
]
