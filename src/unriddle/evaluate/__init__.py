"""How good a guess is. Every figure that a user sees about a guess comes from `evaluate`."""

from unriddle.evaluate.effort import Effort, Scope
from unriddle.evaluate.evaluation import Evaluation, Loss
from unriddle.evaluate.evaluator import evaluate

__all__ = ["Effort", "Evaluation", "Loss", "Scope", "evaluate"]
