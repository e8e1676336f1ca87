"""A game with its variations, as a flat list of moves."""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from clobber._board import Board
from clobber._errors import LimitError, NotationError
from clobber.locale import _
from clobber.pgn._reading import at_place, line_of, one_game, play, record_of
from clobber.pgn._record import VERSION_TAG, Record, escape, unescape
from clobber.pgn._tokens import Token, Tokens
from clobber.pgn._writing import text_of_game
from clobber.rules import BLACK


@dataclass
class Node:
    """A move. The first node of a tree is its start, which has none."""

    parent: int
    """An earlier node. Of the nodes with one parent, the first is the main line."""
    move: str
    comment: str = ""


@dataclass
class Tree:
    """`start` has no moves."""

    start: Board
    nodes: list[Node] = field(default_factory=lambda: [Node(-1, "")])
    headers: dict[str, str] = field(default_factory=dict)


def read_tree(text: str, number: int, most_moves: int) -> tuple[Tree, int]:
    """One game of the text, counted from 1, and how many games there are."""
    stream, place = io.StringIO(text, newline=None), Tokens()
    games, chosen = 0, None
    while True:
        everything: list[Token] = []
        main_line = one_game(place, stream, everything)
        if all(token.kind == "comment" for token in main_line):
            break
        games += 1
        if games == number:
            chosen = main_line, everything
    if chosen is None:
        raise NotationError(_("there is no game in it"))
    main_line, everything = chosen
    record = record_of(main_line)
    tree = Tree(record.board.root(), headers=record.headers)
    _grow(tree, everything, most_moves)
    return tree, games


def _grow(tree: Tree, tokens: Sequence[Token], most_moves: int) -> None:
    as_written = unescape if any(token.name == VERSION_TAG for token in tokens) else str
    board, here = tree.start.copy(), 0
    outer: list[tuple[Board, int]] = []
    # A comment that opens a variation goes with its first move.
    waiting: list[str] | None = None
    for token in tokens:
        if token.kind == "move":
            ply = board.ply()
            play(token, board)
            if board.ply() > ply:
                tree.nodes.append(Node(here, str(board.peek()), " ".join(waiting or ())))
                here, waiting = len(tree.nodes) - 1, None
        elif token.kind == "comment" and waiting is not None:
            waiting.append(as_written(token.text))
        elif token.kind == "comment":
            node = tree.nodes[here]
            node.comment = " ".join(filter(None, (node.comment, as_written(token.text))))
        elif token.kind == "open":
            outer.append((board.copy(), here))
            with at_place(line_of(token)):
                if here == 0:
                    raise NotationError(_("a variation must follow the move that it replaces"))
            board.pop()
            here, waiting = tree.nodes[here].parent, []
        elif token.kind == "close":
            (board, here), waiting = outer.pop(), None
        if len(tree.nodes) > most_moves + 1:
            raise LimitError(
                _("a game with its variations has at most {limit} moves").format(limit=most_moves)
            )


def write_tree(tree: Tree) -> str:
    """The tree as PGN. Every move must be legal."""
    children: dict[int, list[int]] = defaultdict(list)
    boards = [tree.start]
    for index, node in enumerate(tree.nodes[1:], 1):
        if not 0 <= node.parent < index:
            raise NotationError(_("a variation must follow the move that it replaces"))
        children[node.parent].append(index)
        boards.append(boards[node.parent].copy())
        boards[-1].push(node.move)
    end = 0
    while children[end]:
        end = children[end][0]
    return text_of_game(Record(boards[end], tree.headers), _words(tree, boards, children))


def _words(tree: Tree, boards: Sequence[Board], children: dict[int, list[int]]) -> Iterator[str]:
    # A stack of what is still to come, as variations may be nested deeper than calls can be:
    # a bracket, a node's move alone, or (as a list) the choices that follow a node.
    stack: list[str | int | list[int]] = [children[0], 0]
    after_move = False
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            after_move = False
            yield item
        elif isinstance(item, int):
            node = tree.nodes[item]
            if item:
                before = boards[node.parent]
                number = f"{before.fullmove_number}{'...' if before.turn is BLACK else '.'} "
                is_plain = after_move and before.turn is BLACK
                yield f"{'' if is_plain else number}{boards[item].peek()}"
            after_move = bool(item) and not node.comment
            if node.comment:
                yield f"{{{escape(node.comment, comment=True)}}}"
        elif item:
            stack.append(children[item[0]])
            for other in reversed(item[1:]):
                stack += [")", children[other], other, "("]
            stack.append(item[0])
