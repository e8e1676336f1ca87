"""Write a winning strategy to a file, check it, and play by it. See docs/proofs.md."""

from clobber.proofs.checking import verify
from clobber.proofs.errors import ProofError
from clobber.proofs.proof import Proof
from clobber.proofs.writing import Attempt, attempt, prove

__all__ = ["Attempt", "Proof", "ProofError", "attempt", "prove", "verify"]
