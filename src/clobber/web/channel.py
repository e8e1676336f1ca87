"""One page's WebSocket. Only this package's page speaks the protocol, so it may change with it.

The page sends `{"id", "do", ...}`. It gets any number of `{"id", "part"}`, and then `{"id",
"result"}` or `{"id", "error", "kind"}`. A game that it watches comes as `{"game"}`.
"""

import asyncio
import json
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import ConfigDict, ValidationError, validate_call
from starlette.websockets import WebSocket, WebSocketDisconnect

from clobber._errors import ClobberError
from clobber.locale import _, numeral
from clobber.web import limits
from clobber.web.hall import Hall, Room
from clobber.web.limits import Meter
from clobber.web.refusals import RefusalError
from clobber.web.views import Json

_Handler = TypeVar("_Handler", bound=Callable[..., Awaitable[Any]])

_HANDLERS: dict[str, Callable[..., Awaitable[Any]]] = {}
_BAD_MESSAGE = 1008
# Quoted text and the names of squares keep their digits.
_NUMBER = re.compile(r"""'[^']*'|"[^"]*"|(?<![A-Za-z0-9])(\d+(?:x\d+)?)(?![A-Za-z0-9])""", re.ASCII)


def handles(handler: _Handler) -> _Handler:
    """Let pages ask for a function by its name. Its annotations check what they send."""
    config = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False)
    _HANDLERS[handler.__name__] = validate_call(config=config)(handler)
    return handler


class Channel:
    """All that a page has asked for ends when it goes."""

    def __init__(self, hall: Hall, visitor: str, address: str, new_games: Meter) -> None:
        self.hall, self.services = hall, hall.services
        self.visitor, self.address, self.new_games = visitor, address, new_games
        self._room: Room | None = None
        self._requests: dict[int, asyncio.Task[None]] = {}
        self._thought: asyncio.Task[Any] | None = None
        self._unsent: asyncio.Queue[Json] = asyncio.Queue(limits.UNSENT_MESSAGES)
        self._meter = Meter(limits.MESSAGES)
        self._pumps: list[asyncio.Task[None]] = []

    async def serve(self, socket: WebSocket) -> None:
        """Until either side closes."""
        self._pumps = [asyncio.create_task(pump(socket)) for pump in (self._listen, self._speak)]
        try:
            await asyncio.wait(self._pumps, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in (*self._pumps, *self._requests.values()):
                task.cancel()
            self.watch(None)

    def send(self, message: Json) -> None:
        """A page that does not keep up is dropped, and connects again."""
        try:
            self._unsent.put_nowait(message)
        except asyncio.QueueFull:
            self._pumps[0].cancel()

    def watch(self, room: Room | None) -> None:
        """A page shows one game at a time."""
        earlier, self._room = self._room, room
        if earlier and earlier is not room:
            earlier.unwatch(self)
        if room:
            room.users += 1
            room.watch(self)
        if earlier:
            self.hall.release(earlier)

    def begin_thinking(self) -> None:
        """A page has one long thought at a time: this request ends the last one."""
        if self._thought:
            self._thought.cancel()
        self._thought = asyncio.current_task()

    def cancel(self, id: int) -> None:
        """End a request, if it is still open."""
        if task := self._requests.get(id):
            task.cancel()

    async def _speak(self, socket: WebSocket) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await socket.send_text(json.dumps(await self._unsent.get(), separators=(",", ":")))

    async def _listen(self, socket: WebSocket) -> None:
        while (event := await socket.receive())["type"] == "websocket.receive":
            text = event.get("text") or ""
            is_allowed = self._meter.allows(count=1 + len(text) // limits.MESSAGE_UNIT)
            try:
                fields = json.loads(text)
                id = fields.pop("id")
            except (ValueError, RecursionError, LookupError, AttributeError, TypeError):
                id = None
            if type(id) is not int or id in self._requests:
                await socket.close(_BAD_MESSAGE, "a message is a JSON object with a new id")
                return
            if is_allowed and len(self._requests) < limits.OPEN_REQUESTS:
                self._begin(id, fields)
            else:
                self._refuse(id, _("That was too much at once. Wait a moment."), "rate")
            # Messages that came together must not keep other pages waiting.
            await asyncio.sleep(0 if is_allowed else 1 / limits.MESSAGES.per_second)

    def _begin(self, id: int, fields: Json) -> None:
        def end(task: asyncio.Task[None]) -> None:
            del self._requests[id]
            if task.cancelled():
                self._refuse(id, _("the thinking was stopped"), "stopped")

        self._requests[id] = asyncio.create_task(self._answer(id, fields))
        self._requests[id].add_done_callback(end)

    async def _answer(self, id: int, fields: Json) -> None:
        try:
            handler = _HANDLERS.get(str(fields.pop("do", None)))
            if handler is None:
                raise RefusalError(_("there is no such command"))
            self.send({"id": id, "result": await handler(Request(self, id), **fields)})
        except ValidationError as error:
            self._refuse(id, _complaint(error), "invalid")
        except ClobberError as error:
            self._refuse(id, str(error), getattr(error, "kind", "refused"))
        except Exception:
            logging.getLogger(__name__).exception("a request failed")
            self._refuse(id, _("Something went wrong. Please try again."), "failed")

    def _refuse(self, id: int, message: str, kind: str) -> None:
        digits = {ord(str(digit)): numeral(digit) for digit in range(10)}
        text = _NUMBER.sub(lambda found: found[0].translate(digits if found[1] else {}), message)
        self.send({"id": id, "error": text, "kind": kind})


class Request:
    """Every handler's first argument."""

    def __init__(self, channel: Channel, id: int) -> None:
        self.channel, self._id = channel, id
        self.visitor, self.hall, self.services = channel.visitor, channel.hall, channel.services

    def report(self, part: Json) -> None:
        """Send what is known so far."""
        self.channel.send({"id": self._id, "part": part})


def _complaint(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "string_too_long":
        limit = first["ctx"]["max_length"]
        return _("That text is too long. The limit is {limit} characters.").format(limit=limit)
    field = ".".join(map(str, first["loc"]))[:40]
    return _("The request has a missing or unusable {field}.").format(field=repr(field))


@handles
async def stop(request: Request, job: int) -> None:
    """End an earlier request."""
    request.channel.cancel(job)


@handles
async def ping(_request: Request) -> None:
    """Lets the page notice a connection that has died in silence."""
