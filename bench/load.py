"""How quickly the browser app acknowledges moves, with many games at once on loopback.

Every player has a socket of their own, and moves after a random pause. The time is from sending a
move to reading its acknowledgement, so it includes this script's own delays.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

Times = list[tuple[float, float]]
"""When each move was sent, and how long its acknowledgement took."""


class Player:
    """What a page does, without the page."""

    def __init__(self, socket: ClientConnection, times: Times) -> None:
        self._socket, self._times = socket, times
        self._id = 0
        self.game: Any = None
        self.engine_moves = 0

    async def _receive(self) -> Any:
        message = json.loads(await self._socket.recv())
        self.game = message.get("game", self.game)
        return message

    async def ask(self, do: str, **fields: object) -> Any:
        self._id += 1
        await self._socket.send(json.dumps({"id": self._id, "do": do, **fields}))
        while (message := await self._receive()).get("id") != self._id:
            pass
        if "error" in message:
            raise RuntimeError(message["error"])
        return message["result"]

    async def play(self, pause: float) -> None:
        """The game that it watches, to the end."""
        while not (game := self.game)["ending"]:
            if game["view"]["turn"] not in game["mine"]:
                await self._receive()
                self.engine_moves += game["opponent"] == "computer" and self.game is not game
                continue
            await asyncio.sleep(random.uniform(0, 2 * pause))
            move, sent = random.choice(game["view"]["moves"]), time.perf_counter()
            await self.ask("move", game=game["id"], step=game["step"], move=move)
            self._times.append((sent, time.perf_counter() - sent))


async def table(players: list[Player], options: argparse.Namespace) -> None:
    """One game after another."""
    host, *guests = players
    kind = {"opponent": "friend", "seconds": 600} if guests else {"level": options.level}
    while True:
        id = await host.ask("create", key=secrets.token_hex(8), start=options.size, **kind)
        await host.ask("watch", game=id)
        for guest in guests:
            await guest.ask("watch", game=id)
            await guest.ask("join", game=id, invitation=host.game["invitation"])
        await asyncio.gather(*(player.play(options.pause) for player in players))


async def measure(url: str, options: argparse.Namespace) -> None:
    times: Times = []

    async def player() -> Player:
        socket = await connect(
            f"ws{url[4:]}socket",
            origin=url.strip("/"),
            additional_headers={"Cookie": f"clobber-visitor={secrets.token_urlsafe(32)}"},
            proxy=None,
        )
        return Player(socket, times)

    seats = [2] * options.games + [1] * options.engine_games
    tables = [[await player() for _seat in range(count)] for count in seats]
    gc.freeze()
    tasks = []
    for players in random.sample(tables, len(tables)):
        tasks.append(asyncio.create_task(table(players, options)))
        await asyncio.sleep(2 / len(tables))
    start = time.perf_counter()
    failed, running = await asyncio.wait(
        tasks, timeout=options.seconds, return_when="FIRST_EXCEPTION"
    )
    for task in running:
        task.cancel()
    for task in failed:
        task.result()
    waits = sorted(1000 * wait for sent, wait in times if sent >= start)
    print(
        f"{options.games} games between people and {options.engine_games} against level "
        f"{options.level} on {options.size}, for {options.seconds:g} s\n"
        f"{len(waits)} moves acknowledged ({len(waits) / options.seconds:.0f} a second); "
        f"the engine made {sum(players[0].engine_moves for players in tables)}\n"
        f"median {statistics.median(waits):.1f} ms, 99% {waits[int(0.99 * len(waits))]:.1f} ms, "
        f"slowest {waits[-1]:.1f} ms; {sum(wait <= 50 for wait in waits) / len(waits):.2%} in 50 ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--engine-games", type=int, default=20)
    parser.add_argument("--level", type=int, default=8)
    parser.add_argument("--size", default="5x6")
    parser.add_argument("--pause", type=float, default=1, help="mean seconds before a move")
    parser.add_argument("--seconds", type=float, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        server = subprocess.Popen(
            [sys.executable, "-m", "clobber", "serve", "--port", "0", "--no-browser"],
            env=os.environ | {"CLOBBER_HOME": home, "LANGUAGE": "en"},
            stdout=subprocess.PIPE,
            text=True,
        )
        try:
            asyncio.run(measure(server.stdout.readline().split()[-1], options))
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
