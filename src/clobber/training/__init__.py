"""Learn the networks from self-play."""

from clobber.training.recipes import RECIPES
from clobber.training.trainer import Round, train

__all__ = ["RECIPES", "Round", "train"]
