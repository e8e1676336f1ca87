"""Whatever is killed, the answer is the same or the error is clear."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import pytest

import clobber
from clobber import _native

# No test waits for this one to end, so a fault is sure to find it at work.
ENDLESS = ("solve", "8x8", "--memory", "16M", "--job-nodes", 10**12)
SMALL = ("solve", "6x3", "--memory", "16M", "--json")


@contextmanager
def meanwhile(site, action):
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(action)
        # Else the command would wait for ever.
        future.add_done_callback(lambda done: done.exception() and site.scheduler.kill())
        yield
        future.result()


def busy_threads(site):
    return sum(site.client.run(lambda dask_worker: len(dask_worker.active_threads)).values())


def jobs(folder):
    file = folder / "solve.jsonl"
    return file.read_bytes().count(b"\n") - 1 if file.exists() else 0


def test_a_worker_is_killed_with_its_job_and_another_is_added(cli, site):
    def occupy():
        from clobber.cluster import worker

        # Its jobs wait for this lock, so it is sure to die with one.
        worker._lock.acquire()

    def fault():
        site.wait_until(lambda: busy_threads(site))
        first.kill()
        site.wait_until(lambda: not site.client.nthreads())
        site.add_worker()

    first = site.add_worker()
    site.client.run(occupy)
    with meanwhile(site, fault):
        result = cli(*SMALL, "--job-nodes", 10**4, "--cluster", site.address)
    assert json.loads(result.out)["winner"] == clobber.solve("6x3").winner


def test_a_killed_client_frees_the_workers_and_its_command_goes_on(cli, site, tmp_path):
    site.add_worker()
    client = site.command(*ENDLESS, "--cluster", site.address)
    site.wait_until(lambda: busy_threads(site))
    client.kill()
    site.wait_until(lambda: not busy_threads(site))

    command = (*SMALL, "--cluster", site.address, "--checkpoint", tmp_path)
    client = site.command(*command, "--job-nodes", 1)
    site.wait_until(lambda: jobs(tmp_path) >= 3)
    client.kill()
    client.join()
    answer = json.loads(cli(*command, "--job-nodes", 10**6).out)
    assert answer["winner"] == "black" and answer["total_nodes"] > answer["nodes"] > 0


def test_a_killed_scheduler_is_reported_and_the_command_goes_on(cli, site, tmp_path):
    def fault():
        site.wait_until(lambda: jobs(tmp_path) >= 3)
        site.scheduler.kill()

    site.add_worker()
    command = (*SMALL, "--cluster", site.address, "--checkpoint", tmp_path)
    with meanwhile(site, fault):
        result = cli(*command, "--job-nodes", 1)
    assert (result.status, result.out) == (2, "")
    assert f"the scheduler at {site.address} is gone" in result.err

    site.start_scheduler(int(site.address.rpartition(":")[2]))
    site.add_worker()
    answer = json.loads(cli(*command, "--job-nodes", 10**6).out)
    assert answer["winner"] == "black" and answer["total_nodes"] > answer["nodes"] > 0


def test_a_worker_of_another_version_is_named(cli, site, tmp_path):
    other = tmp_path / "clobber"
    skipped = shutil.ignore_patterns("*.so", "__pycache__")
    shutil.copytree(Path(clobber.__file__).parent, other, ignore=skipped)
    with (other / "solver" / "solver.py").open("a") as file:
        file.write("# changed\n")
    site.add_worker(other)
    [address] = site.client.nthreads()
    result = cli(*SMALL, "--job-nodes", 10**4, "--cluster", site.address, "--checkpoint", tmp_path)
    assert result.status == 2 and f"the worker {address} has another version" in result.err
    assert jobs(tmp_path) == 0


def test_a_worker_with_another_compiled_core_is_named(cli, site, tmp_path):
    site.add_worker(other_core="0" * 64)
    result = cli(*SMALL, "--job-nodes", 10**4, "--cluster", site.address, "--checkpoint", tmp_path)
    assert result.status == 2 and "has another version" in result.err


def test_builds_of_one_source_for_two_processors_are_one_version():
    pytest.importorskip("distributed")
    if _native.VECTOR_PATH == "generic" or not find_spec("clobber._native._generic"):
        pytest.skip("only one build runs here")
    from clobber.cluster import worker

    code = "from clobber.cluster.worker import core, version; print(core.__name__, version())"
    generic = os.environ | {"CLOBBER_CPU": "generic"}
    found = subprocess.check_output([sys.executable, "-c", code], env=generic, text=True)
    assert found.split() == ["clobber._native._generic", worker.version()]


def test_a_large_task_is_sent_without_a_warning(site, recwarn):
    from clobber.cluster.connection import connect

    site.add_worker()
    with connect(site.address, 0) as cluster:
        cluster.start("large", partial(len, bytes(2**24)))
        assert site.wait_until(cluster.collect) == [("large", 2**24)]
    assert not [each for each in recwarn if each.category is UserWarning]
