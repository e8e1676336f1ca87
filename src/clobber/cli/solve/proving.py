"""`clobber solve --proof`: solve, write the proof, and check what was written."""

import json
from contextlib import ExitStack
from pathlib import Path
from time import monotonic

from clobber import proofs
from clobber._errors import LimitError
from clobber._limits import thread_count
from clobber.cli.shared import streams
from clobber.cli.shared.progress import progress_line
from clobber.cli.solve import solve_report
from clobber.cli.solve.request import Request
from clobber.locale import _
from clobber.proofs.proof import DEFAULT_MEMORY
from clobber.proofs.writing import OnCluster
from clobber.rules import require_engine
from clobber.solver import RootSolution
from clobber.storage.files import expand


def run(request: Request, file: str) -> int:
    """Print the answer, and return the exit status."""
    start, margin, as_json = request.start(), request.margin, request.as_json
    require_engine(start.game, "--proof")
    checkpoint = None if request.checkpoint is None else expand(request.checkpoint)
    with progress_line(_("proving")) as progress, ExitStack() as stack:
        solution, proof, refusal = proofs.attempt(
            start,
            Path(file),
            margin=margin,
            progress=progress,
            checkpoint=checkpoint,
            cluster=_cluster(request, stack),
            job_nodes=request.job_nodes,
            **request.limits,
        )
    solutions = {start.turn: RootSolution(solution, None)}
    if not as_json:
        print(*solve_report.in_words(start.game, solutions, margin), sep="\n", flush=True)

    keys: dict[str, object] = {"proof": None, "valid": None}
    if proof is None:
        streams.complain(str(refusal or _("the time ran out, and no proof was written")))
    else:
        size, began = Path(file).stat().st_size, monotonic()
        if not as_json:
            sentence = _("The proof is in {file} ({size} bytes).")
            print(streams.printable(sentence.format(file=file, size=f"{size:,}")), flush=True)
        time = request.time and max(request.time - solution.seconds, 1e-9)
        valid = _holds(file, time, request, checkpoint)
        seconds = round(monotonic() - began, 6)
        keys = {"proof": file, "valid": valid, "claims": proof.claims, "bytes": size}
        keys["check_seconds"] = seconds
        if valid and not as_json:
            print(solve_report.check_in_words(proof.claims, seconds))
    if as_json:
        print(json.dumps(solve_report.as_json(start.game, solutions, margin) | keys))
    return streams.BAD_INPUT if refusal else int(keys["valid"] is False)


def _cluster(request: Request, stack: ExitStack) -> OnCluster | None:
    if request.cluster is None:
        return None
    from clobber.cluster.connection import connect, memory_of_each
    from clobber.cluster.proving import ClusterWriters
    from clobber.cluster.solving import ClusterExecutor

    threads = thread_count(request.threads)
    cluster = stack.enter_context(connect(request.cluster, threads))
    memory = memory_of_each(request.cluster, threads, request.memory, DEFAULT_MEMORY)
    return OnCluster(ClusterExecutor(cluster, memory), ClusterWriters(cluster, memory))


def _holds(file: str, time: float | None, request: Request, checkpoint: Path | None) -> bool | None:
    try:
        with progress_line(_("checking"), counts_claims=True) as progress:
            limits = {**request.limits, "time": time}
            proofs.verify(file, progress=progress, checkpoint=checkpoint, **limits)
    except proofs.ProofError as error:
        streams.complain(_("The proof does not hold: {reason}").format(reason=error))
        return False
    except LimitError as error:
        streams.complain(str(error))
        return None
    return True
