import math
import random

import pytest

from clobber.arena.ratings import Sprt, rating


def elo(score):
    return 400 * math.log10(score / (1 - score))


def test_many_pairs_give_the_normal_interval():
    tally = [1000, 500, 5000, 700, 2800]
    pairs = sum(tally)
    mean = sum(count * points / 4 for points, count in enumerate(tally)) / pairs
    variance = sum(count * (points / 4 - mean) ** 2 for points, count in enumerate(tally)) / pairs
    error = 1.96 * math.sqrt(variance / pairs)
    assert rating(tally) == pytest.approx(
        (elo(mean), elo(mean - error), elo(mean + error)), abs=0.1
    )


def test_a_clean_sweep_has_a_finite_lower_bound():
    low = elo(math.exp(-3.841459 / 2 / 50))
    assert rating([0, 0, 0, 0, 50]) == pytest.approx((math.inf, low, math.inf))
    assert rating([50, 0, 0, 0, 0]) == pytest.approx((-math.inf, -math.inf, -low))


def test_split_pairs_alone_are_not_certainty():
    middle, low, high = rating([0, 0, 5, 0, 0])
    assert middle == 0
    assert high == pytest.approx(-low)
    assert high > 100


def test_with_two_outcomes_the_ratio_is_walds():
    better = 1 / (1 + 10 ** (-20 / 400))
    expected = 60 * math.log(better / 0.5) + 40 * math.log((1 - better) / 0.5)
    assert Sprt(0, 20).llr([40, 0, 0, 0, 60]) == pytest.approx(expected)


@pytest.mark.parametrize("tally", [[0] * 5, [9, 0, 0, 0, 0], [0, 0, 9, 0, 0], [0, 0, 0, 0, 10**6]])
def test_the_widest_test_stays_finite(tally):
    assert math.isfinite(Sprt(-2000, 2000).llr(tally))
    assert not any(map(math.isnan, rating([*tally[:3], 1, tally[4]])))


@pytest.mark.parametrize(("gain", "right"), [(0, "H0"), (150, "H1")])
def test_the_sequential_test_seldom_errs(gain, right):
    chance, test, verdicts = random.Random(1), Sprt(0, 150), []
    for _run in range(50):
        tally = [0] * 5
        while not (verdict := test.verdict(test.llr(tally))):
            tally[sum(2 * (chance.random() < 1 / (1 + 10 ** (-gain / 400))) for _ in "ab")] += 1
        verdicts.append(verdict)
    assert verdicts.count(right) >= 45
