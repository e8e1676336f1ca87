"""`clobber train`: learn the networks from self-play."""

from pathlib import Path
from typing import Annotated

from clobber import training
from clobber._errors import ClobberError
from clobber._limits import thread_count
from clobber.cli.shared import streams
from clobber.cli.shared.options import (
    Argument,
    ClusterOption,
    Option,
    ThreadsOption,
    note_cluster_threads,
)
from clobber.locale import _
from clobber.training.engine_recipes import ENGINE_RECIPES
from clobber.training.trainer import TrainingRun

_NAMES = (*training.RECIPES, *ENGINE_RECIPES)
_REPORTS_A_NETWORK = 20


def train(
    folder_name: Annotated[
        str, Argument(metavar="FOLDER", help="Where the weights and checkpoints go.")
    ],
    network: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            autocompletion=lambda: list(_NAMES),
            help="Train this network only. Default: all that need no PyTorch.",
        ),
    ] = None,
    rounds: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Rounds of self-play. Default: as for the package."),
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="The seed of the games.")] = 1,
    teacher: Annotated[
        bool, Option("--teacher", help="Fit a larger network too, and learn from its estimates.")
    ] = False,
    threads: ThreadsOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Train the networks by self-play. Run again, it goes on from its checkpoints."""
    folder = Path(folder_name)
    note_cluster_threads(cluster, "--threads", threads)
    names, threads = dict.fromkeys(network or training.RECIPES), thread_count(threads)
    for name in names:
        if name not in _NAMES:
            raise ClobberError(
                _("{given} is not one of: {choices}").format(
                    given=repr(name), choices=", ".join(_NAMES)
                )
            )
        if cluster is not None and name in ENGINE_RECIPES:
            raise ClobberError(_("{name} cannot be trained on a cluster").format(name=name))
        if teacher and name not in ENGINE_RECIPES:
            raise ClobberError(_("{name} cannot be trained with a teacher").format(name=name))
    if cluster is None:
        for name in names:
            if name in ENGINE_RECIPES:
                from clobber.training.engine.trainer import EngineTraining

                run = EngineTraining(name, folder, rounds=rounds, seed=seed, teacher=teacher)
                each_round = run.rounds(threads)
            else:
                each_round = training.train(name, folder, rounds=rounds, seed=seed, threads=threads)
            for done in each_round:
                _report(name, done)
            print(folder / f"{name}.net", flush=True)
        return
    from clobber.cluster.connection import connect
    from clobber.cluster.training import train_all

    runs = [TrainingRun(name, folder, rounds, seed) for name in names]
    with connect(cluster, min(threads, len(runs))) as workers:
        for name in train_all(workers, runs, _report):
            print(folder / f"{name}.net", flush=True)


def _report(name: str, done: training.Round) -> None:
    if done.number % max(1, done.rounds // _REPORTS_A_NETWORK) == 0:
        report = _("{name}: round {number} of {rounds}, {positions} positions, error {error}")
        streams.note(
            report.format(
                name=name,
                number=done.number,
                rounds=done.rounds,
                positions=done.positions,
                error=f"{done.error:.4f}",
            )
        )
    if done.score is not None:
        report = _("{name}: round {number} scored {score} against the best network so far")
        streams.note(report.format(name=name, number=done.number, score=f"{done.score:.1%}"))
