"""Time, memory, Ctrl-C and threads."""

import os
import signal
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import clobber
from clobber import LimitError, Value, value
from clobber.values.calculator import Calculator


@pytest.mark.parametrize("threads", [1, 2])
def test_the_limits_stop_the_work_and_leave_no_wrong_value(threads):
    with pytest.raises(LimitError, match=r"time limit of 0\.05 s"):
        value("10x10", time=0.05, threads=threads)
    with pytest.raises(LimitError, match="memory limit of 1M"):
        value("4x5", memory="1M", threads=threads)
    with pytest.raises(LimitError, match="memory limit of 32M"):
        value("4x5", memory="32M", threads=threads)
    with pytest.raises(LimitError):
        value("3x5", time=0.005, threads=threads)
    assert value("3x5") == Value("*")
    assert value("3x4", memory="1M") == 0


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_leaves_the_process_able_to_go_on(threads):
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        value("10x10", threads=threads, time=30)
    assert value("2x4") == Value("*")


def test_values_outlive_their_store():
    before = value("1x14")
    digest, options = hash(before), value("1x14").left_options
    with Calculator().running() as calc:
        store = weakref.ref(calc.store)
    assert store() is not None
    clobber.clear_value_cache()
    assert store() is None

    value("xoxo/oxx./xox.")  # So that the new store numbers its forms differently.
    after = value("1x14")
    assert (after, hash(after), after.left_options) == (before, digest, options)
    assert before - after == 0


def test_a_full_store_is_given_back_even_while_its_error_is_kept():
    with Calculator(memory="2M").running() as calc:
        store = weakref.ref(calc.store)
    with pytest.raises(LimitError) as kept:
        value("4x5", memory="2M")
    assert kept.value.__traceback__
    assert store() is None


def test_python_threads_share_the_store_while_it_is_dropped():
    boards = ["2x7", "1x20", "xoxo/oxx./xox.", "3x4"] * 3
    expected = [value(board) for board in boards]

    def work(board):
        clobber.clear_value_cache()
        return value(board) + Value("^") - Value("^")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, boards)) == expected


@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="ASan enlarges every frame")
def test_the_deepest_arithmetic_fits_a_small_stack():
    found = []
    deep = Value("{0|" * 497 + "{^|*,v}" + "}" * 497)

    def work():
        clobber.clear_value_cache()
        found.append((deep + Value("*") > Value("^400"), value("x" * 249 + "o").atomic_weight))

    usual = threading.stack_size(512 * 1024)
    try:
        thread = threading.Thread(target=work)
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert found == [(True, 248)]
