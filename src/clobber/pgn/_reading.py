"""From PGN to records."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO
from weakref import WeakKeyDictionary

from clobber._board import Board
from clobber._errors import ClobberError, LimitError, NotationError
from clobber.locale import _
from clobber.notation.caption import game_named
from clobber.notation.text import plain, quote
from clobber.pgn._record import (
    BOARD_TAGS,
    MAX_TAGS,
    RESULTS,
    VARIANTS,
    VERSION,
    VERSION_TAG,
    Record,
    standard_name,
    unescape,
)
from clobber.pgn._tokens import Token, Tokens

_MAX_TOKENS = 100_000

# A game with no result ends only where the next begins, so a stream's place outlives one call.
_places: WeakKeyDictionary[TextIO, Tokens] = WeakKeyDictionary()


def read_game(stream: TextIO) -> Record | None:
    """The stream's next game, or None at its end.

    An error names the line. The next call goes on with the game after the bad one.
    """
    if not hasattr(stream, "readline"):
        raise TypeError(
            _("read_game takes a stream: open_text(path) for a file, io.StringIO(text) for text")
        )
    tokens = one_game(_places.setdefault(stream, Tokens()), stream)
    return record_of(tokens) if any(token.kind != "comment" for token in tokens) else None


def read_games(stream: TextIO) -> Iterator[Record]:
    """The stream's games, each read when it is asked for."""
    while record := read_game(stream):
        yield record


def one_game(place: Tokens, stream: TextIO, whole: list[Token] | None = None) -> list[Token]:
    """The next game's tokens without its variations. A bracket that has no partner is left in.

    `whole` gets the tokens with the variations.
    """
    tokens: list[Token] = []
    variations: list[Token] = []
    first_tag = None
    in_moves = False
    while token := place.next(stream):
        if len(tokens) + len(variations) > _MAX_TOKENS:
            raise LimitError(_("line {line}: the game is too long").format(line=token.line))
        if token.kind in ("tag", "bad_tag"):
            if in_moves or token.name == first_tag:
                place.put_back(token)
                break
            if first_tag is None:
                # A comment ahead of the tags is about the file or the game before.
                first_tag, tokens = token.name, []
                if whole:
                    whole.clear()
        elif token.kind != "comment":
            in_moves = True
        if whole is not None:
            whole.append(token)
        if token.kind == "open":
            variations.append(token)
        elif not variations:
            tokens.append(token)
            if token.kind == "result":
                break
        elif token.kind == "close":
            variations.pop()
    return tokens + variations[:1]


@contextmanager
def at_place(place: str) -> Iterator[None]:
    try:
        yield
    except ClobberError as error:
        raise type(error)(f"{place}: {error}") from None


def line_of(token: Token) -> str:
    return _("line {line}").format(line=token.line)


def record_of(tokens: list[Token]) -> Record:
    tags = _tags(tokens)
    as_written = unescape if VERSION_TAG in tags else str
    headers = {name: as_written(tag.text) for name, tag in tags.items() if name not in BOARD_TAGS}
    record = Record(_start(tags), headers)
    comments: dict[int, list[str]] = {}
    for token in tokens:
        if token.kind == "move":
            play(token, record.board)
        elif token.kind == "comment" and token.text:
            comments.setdefault(record.board.ply(), []).append(as_written(token.text))
        elif token.kind in ("open", "close"):
            raise NotationError(
                _("line {line}: a variation's bracket has no partner").format(line=token.line)
            )
    record.comments = {ply: " ".join(texts) for ply, texts in comments.items()}
    claims = [tags["Result"]] if "Result" in tags else []
    claims += [token for token in tokens if token.kind == "result"]
    record.headers["Result"] = _result(record.board, claims)
    return record


def _tags(tokens: list[Token]) -> dict[str, Token]:
    tags: dict[str, Token] = {}
    for token in tokens:
        if token.kind not in ("tag", "bad_tag"):
            continue
        name = standard_name(token.name)
        with at_place(line_of(token)):
            if token.kind == "bad_tag":
                raise NotationError(
                    _('{text} is not a tag such as [White "Name"]').format(text=quote(token.text))
                )
            if name in tags and tags[name].text != token.text:
                raise NotationError(_("the tag {name} is given twice").format(name=name))
            if name == VERSION_TAG and plain(token.text).strip() != VERSION:
                raise NotationError(_("this game was saved by a newer version of clobber"))
            tags[name] = token
            if len(tags) > MAX_TAGS:
                raise LimitError(_("a game has at most {limit} tags").format(limit=MAX_TAGS))
    return tags


def _start(tags: dict[str, Token]) -> Board:
    game, size = VARIANTS["clobber"]
    if variant := tags.get("Variant"):
        name = game_named(variant.text) or plain(variant.text).lower().replace(" ", "")
        if name not in VARIANTS:
            raise NotationError(
                _("line {line}: the variant {given} is not one of: {choices}").format(
                    line=variant.line, given=quote(variant.text), choices=", ".join(VARIANTS)
                )
            )
        game, size = VARIANTS[name]
    if "FEN" not in tags:
        return Board(size, game=game)
    with at_place(line_of(tags["FEN"])):
        return Board(tags["FEN"].text, game=game)


def play(token: Token, board: Board) -> None:
    number = board.fullmove_number
    if plain(token.text) == str(number):
        return  # A move number may go without its dot.
    with at_place(_("line {line}, move {number}").format(line=token.line, number=number)):
        board.push(token.text.rstrip(","))


def _result(board: Board, claims: list[Token]) -> str:
    """The one result that the moves, the tag and the closing token agree on."""
    result = board.result()
    for claim in claims:
        claimed = claim.text
        if claim.kind == "tag":
            claimed = plain(claimed).replace(" ", "").replace("½", "1/2").strip("?") or "*"
        with at_place(line_of(claim)):
            if claimed not in RESULTS:
                raise NotationError(
                    _("{given} is not a result: 1-0, 0-1, 1/2-1/2 or *").format(
                        given=quote(claim.text)
                    )
                )
            if "*" not in (result, claimed) and claimed != result:
                message = (
                    _("the result is given as {claimed}, but the moves end in {result}")
                    if board.is_game_over()
                    else _("the result is given as {claimed}, but the Result tag says {result}")
                )
                raise NotationError(message.format(claimed=claimed, result=result))
        result = claimed if result == "*" else result
    return result
