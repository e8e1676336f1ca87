"""A page's requests about analysis and reviews."""

from contextlib import suppress
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from clobber.coach.review import Moment, mistakes
from clobber.coach.verdicts import Verdict
from clobber.locale import _
from clobber.pgn._trees import Node
from clobber.rules import Game, Move, Position
from clobber.web import jobs, limits
from clobber.web.channel import Request, handles
from clobber.web.fields import Count, Moves, PastedText, PositionText, Word
from clobber.web.pool import Pool
from clobber.web.refusals import RefusalError
from clobber.web.views import Json

_FIRST_ROUND = 0.15
_LONGEST_LINE = 6
_SECONDS_A_MOMENT = 0.5


@handles
async def look(request: Request, start: PositionText, moves: Moves) -> Json:
    """The position after some moves; or why one of them is illegal."""
    return await request.services.quick.run(jobs.look, start, moves)


@handles
async def read(
    request: Request, text: PastedText, rules: Game | None = None, number: Count = 1
) -> Json:
    """A position or a PGN, as a tree."""
    return await _pool_for(request, len(text)).run(jobs.read, text, rules, number)


@handles
async def write(
    request: Request,
    start: PositionText,
    nodes: Annotated[list[Node], Field(min_length=1, max_length=limits.TREE_MOVES + 1)],
    headers: dict[str, str],
) -> str:
    """A tree as PGN."""
    return await _pool_for(request, 10 * len(nodes)).run(jobs.write, start, nodes, headers)


def _pool_for(request: Request, characters: int) -> Pool:
    is_short = characters <= limits.POSITION_CHARACTERS
    return request.services.quick if is_short else request.services.slow


@handles
async def analyse(
    request: Request, text: PositionText, verdicts: bool = True, islands: bool = True
) -> None:
    """Report the verdicts after each round, and the islands' values after the first."""
    request.channel.begin_thinking()
    slow = request.services.slow
    position = await request.services.quick.run(jobs.position_of, text, None)
    moves = position.legal_moves() if verdicts else []
    known: dict[Move, Verdict] = {}

    async def one_round(seconds: float) -> None:
        nonlocal known
        if sum(verdict.proved for verdict in known.values()) < len(moves):
            known = await slow.run(jobs.refine, position, known, seconds=seconds)
            request.report({"verdicts": [_verdict(move, known[move]) for move in known]})

    await one_round(_FIRST_ROUND)
    if islands and not position.game.has_towers:
        await _report_values(request, position)
    for _round in range(limits.ANALYSIS_ROUNDS):
        await one_round(limits.ROUND_SECONDS)


async def _report_values(request: Request, position: Position) -> None:
    sizes = list(map(len, position.islands()))
    for least, most in pairwise((0, *limits.ISLAND_STONES)):
        if not least or any(least < size <= most for size in sizes):
            values = await request.services.slow.run(
                jobs.island_values, position, most, seconds=limits.ROUND_SECONDS
            )
            request.report({"values": values})


def _verdict(move: Move, verdict: Verdict) -> Json:
    line = list(map(str, verdict.line[1:_LONGEST_LINE]))
    return {"move": str(move), "chance": verdict.chance, "proved": verdict.proved, "line": line}


@handles
async def review(request: Request, game: Word) -> Json:
    """A finished game's chances and mistakes. It is worked out once, and kept."""
    request.channel.begin_thinking()
    store, slow = request.services.store, request.services.slow
    async with request.hall.visiting(game) as room:
        played = room.game
    if not played.is_over:
        raise RefusalError(_("Finish the game first."))
    if kept := await store.review(played.id, played.step):
        return kept
    positions = await slow.run(jobs.replay, played.start, played.moves)
    moves = [*map(Move.from_uci, played.moves), None]
    seconds = min(_SECONDS_A_MOMENT, limits.REVIEW_SECONDS / len(positions))
    moments: list[Moment] = []
    for position, move in zip(reversed(positions), reversed(moves), strict=True):
        following = moments[0] if moments else None
        moments.insert(0, await slow.run(jobs.judge, position, move, following, seconds=seconds))
        request.report({"done": len(moments), "of": len(positions)})
    found = {
        "points": [{"white": round(m.white_chance, 4), "proved": m.proved} for m in moments],
        "mistakes": [
            {
                "ply": mistake.ply,
                "thrown": mistake.thrown,
                "color": (moment := moments[mistake.ply]).turn,
                "better": str(moment.best),
                "before": moment.chance,
                "after": round(moment.kept, 4),
                "proved": [moment.proved, moment.kept_proved],
            }
            for mistake in mistakes(moments)
        ],
    }
    # A full disk is no reason to withhold it.
    with suppress(RefusalError):
        await store.save_review(played.id, played.step, found)
    return found
