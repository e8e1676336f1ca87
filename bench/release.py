"""Rate level 8 against another installation of it, such as the release's, at equal time.

    python bench/release.py /path/to/release/bin/clobber --position 10x10 --game cannibal

Each side has one thread. Run again, it goes on where it was, and a changed engine starts afresh.
"""

import argparse
import shlex
import sys

from strength import HERE, engine_digest

import clobber


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release", help="its `clobber` command")
    parser.add_argument("--position", default="10x10")
    parser.add_argument("--game", default="clobber")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--time", type=float, default=0.05, help="seconds a move")
    parser.add_argument("--concurrency", type=int, default=1, help="games side by side")
    options = parser.parse_args()
    name = f"{options.game}-{options.position}-{options.time}-{options.games}"
    result = clobber.match(
        ["8,name=this", f"{shlex.join([options.release, 'uci'])},name=release"],
        options.position,
        game=options.game,
        games=options.games,
        time=options.time,
        concurrency=options.concurrency,
        checkpoint=HERE.parent / "build" / "against-release" / engine_digest() / name,
        report=lambda line: print(line, file=sys.stderr),
    )
    print(result)


if __name__ == "__main__":
    main()
