"""The top of a long proof: the core's best-first tree, with a question at each node.

The graph is a function of the jobs' results, so they are all that a checkpoint holds.
"""

from collections.abc import Mapping

from clobber._native import core
from clobber.solver.distributed.jobs import JobResult, Question

# The scale starts as if jobs of so many nodes had been predicted exactly.
_TRUSTED_NODES = 2**19


class JobGraph:
    """The questions that have been asked, grown as far as the results go."""

    def __init__(self, results: Mapping[Question, JobResult]) -> None:
        self.results = dict(results)
        self._core = core.JobGraph()
        self._questions: list[Question] = []
        self._numbers: dict[Question, int] = {}
        self._workers: dict[str, int] = {}
        self._predictions: dict[Question, tuple[int, int]] = {}
        self._spent_nodes = self._predicted_nodes = float(_TRUSTED_NODES)
        self._has_settled_a_leaf = False

    @property
    def cost_scale(self) -> float:
        """What the jobs that settled their questions took, over what was predicted for them.

        The network cannot know how much of a proof the table holds already, which differs by board.
        """
        return self._spent_nodes / self._predicted_nodes

    def wins(self, question: Question) -> bool | None:
        """The answer, once it is proved."""
        return self._core.wins(self._number(question))

    def expected_nodes(self, question: Question) -> float | None:
        """The work that is left, once there is an estimate. It is not scaled."""
        return self._core.expected_nodes(self._number(question))

    def children(self, question: Question) -> list[Question]:
        """What the moves lead to that the question's job left open."""
        result = self.results.get(question)
        return [question.then(*move[:2]) for move in result.open_moves] if result else []

    def winning_child(self, question: Question) -> Question:
        """Of a question whose answer is yes."""
        if move := self.results[question].winning_move:
            return question.then(*move)
        return next(child for child in self.children(question) if self.wins(child) is False)

    def lend(self, root: Question, worker: str) -> Question | None:
        """The worker's next job, which no other gets until it is taken back."""
        worker_number = self._workers.setdefault(worker, len(self._workers))
        root_number = self._number(root)
        # Until a leaf is settled, workers wait only for the first splits, which are short.
        leaf = self._core.lend(root_number, worker_number, may_speculate=self._has_settled_a_leaf)
        return None if leaf is None else self._questions[leaf]

    def take_back(self, leaf: Question, result: JobResult | None) -> None:
        """End a job. Its result, if it has one, settles or splits the leaf."""
        self._core.take_back(self._number(leaf))
        if result:
            self.results[leaf] = result
            self._apply(leaf, result)

    def matters(self, question: Question, root: Question) -> bool:
        """Whether a line of open questions leads here."""
        return self._core.matters(self._number(question), self._number(root))

    def _number(self, question: Question) -> int:
        if question not in self._numbers:
            self._numbers[question] = self._core.add()
            self._questions.append(question)
            if result := self.results.get(question):
                self._apply(question, result)
        return self._numbers[question]

    def _apply(self, leaf: Question, result: JobResult) -> None:
        if not result.open_moves and leaf in self._predictions:
            self._has_settled_a_leaf = True
            self._spent_nodes += result.nodes
            self._predicted_nodes += core.nodes_of(
                self._predictions[leaf][bool(result.winning_move)]
            )
        if result.winning_move:
            self._core.win(self._numbers[leaf])
            return
        children = []
        for source, destination, logit, loss_cost, win_cost in result.open_moves:
            child = leaf.then(source, destination)
            self._predictions.setdefault(child, (loss_cost, win_cost))
            children.append((self._number(child), logit, loss_cost, win_cost))
        self._core.split(self._numbers[leaf], children)
