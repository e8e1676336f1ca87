import random
from contextlib import suppress

import fuzzing
import pytest

from clobber import ClobberError


@pytest.mark.parametrize("reader", fuzzing.SAMPLES, ids=lambda reader: reader.__name__)
def test_damaged_input_is_read_or_refused(reader):
    chance, read = random.Random(1), 0
    for _round in range(20 if reader is fuzzing.uci else 150):
        with suppress(ClobberError):
            reader(fuzzing.damage(fuzzing.SAMPLES[reader], chance))
            read += 1
    assert read
