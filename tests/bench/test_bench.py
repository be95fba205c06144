"""The benchmarks still run, and can tell right from wrong. No speed is asserted."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")


def test_the_earlier_edge_wins_every_race_within_the_allowance():
    from yfj_device.bench.races import races_lost

    assert races_lost(200) == 0
    assert races_lost(50, allowance=0) > 0


def test_the_probe_follows_slams_under_a_flood():
    from yfj_device.bench.timed import probe

    figures = probe("loaded_slams", 3, flood=True)
    assert len(figures["lamp"]) == len(figures["frame"]) == 3
    assert min(figures["lamp"]) >= 0
    assert figures["flood_replies"][0] > 0


def test_the_soak_records_whole_rounds(tmp_path):
    from yfj_device.bench.soak import soak

    assert [stretch.rounds for stretch in soak(6, tmp_path, stretches=2)] == [3, 6]
