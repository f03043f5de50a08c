"""Hands the results of a cross-validation to the Nested CV Calculator, which computes every figure."""

from ._collect import cross_validate, from_results
from ._program import NcvError, ProgramNotFound, Refusal
from ._study import Study, load

__all__ = ["NcvError", "ProgramNotFound", "Refusal", "Study", "cross_validate", "from_results", "load"]
