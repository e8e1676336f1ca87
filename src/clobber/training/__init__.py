"""Learn the networks from self-play."""

from clobber.training.recipes import RECIPES
from clobber.training.runs import Round
from clobber.training.trainer import train

__all__ = ["RECIPES", "Round", "train"]
