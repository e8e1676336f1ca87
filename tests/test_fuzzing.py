import random
from contextlib import suppress

import fuzzing
import pytest

from clobber import ClobberError


@pytest.mark.parametrize("reader", fuzzing.READERS, ids=lambda reader: reader.__name__)
def test_damaged_input_is_read_or_refused(reader):
    chance, read = random.Random(1), 0
    samples = fuzzing.READERS[reader]()
    for sample in samples:
        with suppress(ClobberError):
            reader(sample)
            read += 1
    is_slow = reader is fuzzing.uci or reader not in fuzzing.SAMPLES
    for _round in range(15 if is_slow else 150):
        with suppress(ClobberError):
            reader(fuzzing.damage(samples, chance))
    assert read
