"""How a solve scales with one-thread workers: its seconds, and the work that is repeated.

    python bench/cluster.py 5x6 --workers 1 2 4 8

Seconds leave out the start of the cluster, and mean something only with a quiet core for each
worker. Nodes include those of cancelled jobs, and are compared with the first row's.

The projection replays the jobs of the last run: a job may start when the one that split its parent
has ended. It assumes that the same jobs would be chosen, at the same cost, and that handing them
out is free, so it is an upper limit for jobs of that size. A smaller --job-nodes raises it.
"""

import argparse
import heapq
import sys
from functools import partial

from clobber._native import budget
from clobber.cluster import worker
from clobber.cluster.connection import LOCAL, connect, memory_of_each
from clobber.cluster.solving import ClusterExecutor
from clobber.notation import read_position
from clobber.rules import Position
from clobber.solver import Bounds, Solver, atlas
from clobber.solver.distributed.graph import JobGraph
from clobber.solver.distributed.jobs import JobResult, Question
from clobber.solver.distributed.scheduler import Scheduler
from clobber.solver.solver import small_island_for
from clobber.solver.solving import DEFAULT_MEMORY

PROJECTED_WORKERS = (8, 64, 1024)


def nodes_of_this_worker() -> int:
    with worker._lock:
        return sum(each.nodes for each in worker._kept.values())


def solve(
    start: Position, workers: int, memory: str | None, job_nodes: int | None
) -> tuple[Bounds, Scheduler, float, int]:
    """With the seconds, and the nodes that the workers counted."""
    with connect(LOCAL, workers) as cluster:
        each = memory_of_each(LOCAL, workers, memory, DEFAULT_MEMORY)
        executor = ClusterExecutor(cluster, each, partial(Solver, small=small_island_for(start)))
        scheduler, clock = Scheduler(executor, None, job_nodes), budget()
        bounds = next(iter(scheduler.narrow(start, 1, clock)))
        seconds, counts = clock.elapsed, []
        for address in cluster.workers():
            cluster.start(address, nodes_of_this_worker, address)
        while len(counts) < workers:
            counts += cluster.collect()
    return bounds, scheduler, seconds, sum(dict(counts).values())


def projected_speed_up(root: Question, results: dict[Question, JobResult], workers: int) -> float:
    graph = JobGraph(results)
    ready, seen = [root], {root}
    running: list = []
    now = work = 0
    while ready or running:
        while ready and len(running) < workers:
            question = ready.pop()
            nodes = results[question].nodes
            work += nodes
            heapq.heappush(running, (now + nodes, work, question))
        now, _order, ended = heapq.heappop(running)
        for child in graph.children(ended):
            if child in results and child not in seen:
                seen.add(child)
                ready.append(child)
    return work / now


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("board", nargs="?", default="5x6")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2, 4, 8])
    parser.add_argument("--memory", help="for all workers together")
    parser.add_argument("--job-nodes", type=int)
    arguments = parser.parse_args()
    start = read_position(arguments.board)
    row = start.game.value, arguments.board, start.turn.value
    known = next((each for each in atlas.all_entries() if each[:3] == row), None)
    if known is None:
        parser.error("give a board as the atlas names it, so that the winner can be checked")

    print("| workers | seconds | speed-up | nodes | repeated | in cancelled jobs | jobs |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    first = None
    for workers in arguments.workers:
        bounds, run, seconds, nodes = solve(start, workers, arguments.memory, arguments.job_nodes)
        first_seconds, first_nodes = first = first or (seconds, nodes)
        if (bounds.sign > 0) != (known.winner == known.first):
            sys.exit(f"{workers} workers name another winner than the atlas")
        print(
            f"| {workers} | {seconds:.2f} | {first_seconds / seconds:.2f} | {nodes:,} "
            f"| {nodes / first_nodes - 1:+.0%} | {nodes - run.nodes:,} | {run.jobs} |",
            flush=True,
        )
    results = run.graph.results
    print(f"\nA projection, not a measurement, from the {len(results)} jobs of the last run:")
    for workers in PROJECTED_WORKERS:
        speed_up = projected_speed_up(Question.of(start, None), results, workers)
        print(f"{workers} workers: at most {speed_up:.1f} times as fast as one")


if __name__ == "__main__":
    main()
