"""Says how good a guess is: the guesses expected to finish, and the chance of winning in time.

Every such figure that a user sees comes from `evaluate`. It picks a method that suits the position,
from counting through an exact search to a quick estimate. A caller says only which guesses matter
(`Scope`) and how much work to spend (`Effort`), and gets an `Evaluation`.
"""

from unriddle.evaluate.effort import Effort, Scope
from unriddle.evaluate.evaluation import Evaluation, Loss
from unriddle.evaluate.evaluator import evaluate

__all__ = ["Effort", "Evaluation", "Loss", "Scope", "evaluate"]
