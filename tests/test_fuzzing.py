import random
from contextlib import suppress

import fuzzing
import pytest
import stored_files

from clobber import ClobberError


def count_read(reader, samples, rounds):
    chance, read = random.Random(1), 0
    for _round in range(rounds):
        with suppress(ClobberError):
            reader(fuzzing.damage(samples, chance))
            read += 1
    return read


@pytest.mark.parametrize("reader", fuzzing.SAMPLES, ids=lambda reader: reader.__name__)
def test_damaged_input_is_read_or_refused(reader):
    assert count_read(reader, fuzzing.SAMPLES[reader], 20 if reader is fuzzing.uci else 150)


@pytest.mark.parametrize("reader", stored_files.SAMPLES, ids=lambda reader: reader.__name__)
def test_a_stored_file_is_read_and_a_damaged_one_does_no_harm(reader):
    samples = stored_files.SAMPLES[reader]()
    for sample in samples:
        reader(sample)
    count_read(reader, samples, 15)


@pytest.mark.parametrize(
    ("reader", "change"),
    [
        (stored_files.sealed_solve, {"winning_move": [0, 5]}),
        (stored_files.sealed_solve, {"open_moves": [[0, 1]]}),
        (stored_files.sealed_solve, {"nodes": None}),
        (stored_files.sealed_match, {"number": -1}),
        (stored_files.sealed_match, {"replies": [["a1b1", "slow", ""]]}),
    ],
)
def test_a_malformed_line_is_refused_though_its_checksum_is_right(reader, change):
    [[header, first, *rest]] = stored_files.SAMPLES[reader]()
    with pytest.raises(ClobberError, match=r"line 2 of .* is damaged"):
        reader([header, first | change, *rest])


def test_the_book_gives_no_illegal_move():
    first, entry, _other = stored_files.book_sample()[0].splitlines(True)
    with pytest.raises(ClobberError, match=r"line 2 of .* is damaged"):
        stored_files.book_file(first + entry.split()[0] + b" 0 29\n")


@pytest.mark.parametrize("change", [{"done": 21}, {"done": -1}, {"weights": [0]}])
def test_a_training_checkpoint_must_fit_its_run(change):
    with pytest.raises(ClobberError, match="damaged"):
        stored_files.sealed_training(stored_files.training_state() | change)
