"""What `clobber solve` found, as JSON and in words."""

from collections.abc import Iterable, Iterator

from clobber import solver
from clobber.locale import _, ngettext
from clobber.rules import BLACK, RULE_SETS, WHITE, Color, Game, Move
from clobber.solver import RootSolution, Solution, Winner

# For each player who moves first.
Solutions = dict[Color, RootSolution]


def as_json(game: Game, solutions: Solutions, margin: bool) -> dict[str, object]:
    """The keys of the answer."""

    def verdict(solution: Solution, move_key: str) -> dict[str, object]:
        keys: dict[str, object] = {
            "winner": solution.winner,
            move_key: None if solution.move is None else str(solution.move),
        }
        if RULE_SETS[game].has_score:
            keys["score"] = solution.score
        if margin and RULE_SETS[game].has_margin:
            keys["margin"] = solution.margin
        return keys

    def verdicts(root: RootSolution) -> dict[str, object]:
        keys = verdict(root.solution, "move")
        if root.moves is not None:
            keys["moves"] = {str(m): verdict(each, "reply") for m, each in root.moves.items()}
        return keys

    answer: dict[str, object]
    if len(solutions) == 1:
        answer = verdicts(*solutions.values())
    else:
        if RULE_SETS[game].has_score:
            answer = {f"{first}_first_score": s.solution.score for first, s in solutions.items()}
        else:
            answer = {"outcome": _outcome(solutions)}
        answer |= {f"{first}_first": verdicts(each) for first, each in solutions.items()}
    nodes, seconds = cost_of(each.solution for each in solutions.values())
    return answer | {"nodes": nodes, "seconds": round(seconds, 6)}


def in_words(game: Game, solutions: Solutions, margin: bool) -> Iterator[str]:
    """The lines of the answer."""
    for first, (solution, moves) in solutions.items():
        words = [mover_in_words(first), *verdict_in_words(game, solution, margin)]
        if solution.move is not None:
            words.append(_("Play {move}.").format(move=solution.move))
        yield " ".join(words)
        yield from _moves_in_words(game, first, moves or {}, margin)
    if len(solutions) > 1 and not RULE_SETS[game].has_score:
        yield outcome_in_words(_outcome(solutions))
    yield cost_in_words(each.solution for each in solutions.values())


def outcome_in_words(outcome: str) -> str:
    """An outcome class, with its meaning."""
    meanings = {
        "L": _("Outcome L: Black wins whoever starts."),
        "R": _("Outcome R: White wins whoever starts."),
        "N": _("Outcome N: the player to move wins."),
        "P": _("Outcome P: the player to move loses."),
    }
    return meanings.get(outcome, _("Outcome unknown."))


def cost_in_words(solutions: Iterable[Solution]) -> str:
    """The last line of an answer. It says what a result rests on."""
    roots = list(solutions)
    nodes, seconds = cost_of(roots)
    sentence = _("{nodes} nodes in {seconds} s")
    if roots and all(root.winner is not Winner.UNKNOWN for root in roots):
        sentence = _("Solved by search: {nodes} nodes in {seconds} s")
    return sentence.format(nodes=f"{nodes:,}", seconds=f"{seconds:.2f}")


def mover_in_words(mover: Color) -> str:
    """The words that a verdict follows."""
    return _("White to move:") if mover is WHITE else _("Black to move:")


def verdict_in_words(game: Game, solution: Solution, margin: bool) -> Iterator[str]:
    """Who wins, and by how much."""
    if solution.winner is Winner.UNKNOWN:
        yield _("unknown; the time ran out before a proof was found.")
        return
    yield {
        Winner.WHITE: _("White wins (proved)."),
        Winner.BLACK: _("Black wins (proved)."),
        Winner.DRAW: _("a draw (proved)."),
    }[solution.winner]
    yield from size_in_words(game, solution, margin)


def size_in_words(game: Game, solution: Solution, margin: bool) -> Iterator[str]:
    """The score or the margin, where there is one."""
    if solution.score is not None:
        yield _("The score for White is {score}.").format(
            score=f"{solution.score:+}".replace("+0", "0")
        )
    elif solution.margin is not None:
        yield ngettext(
            "The margin is {count} move.", "The margin is {count} moves.", solution.margin
        ).format(count=solution.margin)
    elif margin or RULE_SETS[game].has_score:
        yield _("By how much is unknown: the time ran out.")


def check_in_words(claims: int, seconds: float) -> str:
    """That a proof has been checked."""
    return ngettext(
        "The proof holds: {count} claim checked in {seconds} s. The result is certified.",
        "The proof holds: {count} claims checked in {seconds} s. The result is certified.",
        claims,
    ).format(count=f"{claims:,}", seconds=f"{seconds:.2f}")


def _moves_in_words(
    game: Game, mover: Color, moves: dict[Move, Solution], margin: bool
) -> Iterator[str]:
    def merit(move: Move) -> tuple[int, int]:
        after = moves[move]
        rank = {mover.value: 3, Winner.DRAW: 2, Winner.UNKNOWN: 1}.get(after.winner, 0)
        size = abs(after.score or after.margin or 0)
        return rank, size if rank == 3 else -size

    width = max((len(str(move)) for move in moves), default=0)
    for move in sorted(moves, key=merit, reverse=True):
        words = list(verdict_in_words(game, moves[move], margin))
        if moves[move].move is not None:
            words.append(_("The reply is {move}.").format(move=moves[move].move))
        yield f"  {move!s:{width}}  {' '.join(words)}"


def _outcome(solutions: Solutions) -> str:
    return solver.outcome_class(solutions[WHITE].solution, solutions[BLACK].solution)


def cost_of(solutions: Iterable[Solution]) -> tuple[int, float]:
    """Their nodes and seconds in all."""
    roots = list(solutions)
    return sum(root.nodes for root in roots), sum(root.seconds for root in roots)
