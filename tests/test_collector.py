import gc
import time

from yfj_device import collector


def test_collecting_resumes_without_what_start_up_made(monkeypatch):
    monkeypatch.setattr(collector, "START_SECONDS", 0)
    early = [[]]
    try:
        with collector.spared():
            while not gc.isenabled():
                time.sleep(0.001)
            late = [[]]
            visited = set(map(id, gc.get_objects()))
    finally:
        gc.unfreeze()
    assert id(late) in visited
    assert id(early) not in visited


def test_a_short_run_leaves_the_collector_as_it_was():
    frozen = gc.get_freeze_count()
    with collector.spared():
        assert not gc.isenabled()
    assert (gc.isenabled(), gc.get_freeze_count()) == (True, frozen)
