"""Choose a move: at full strength, or at a level."""

from clobber.engine.analysis import Analysis
from clobber.engine.engine import Engine, analyse
from clobber.engine.levels import MAX_LEVEL

__all__ = ["MAX_LEVEL", "Analysis", "Engine", "analyse"]
