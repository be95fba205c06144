"""Start-up reads only what the lobby needs, and the rest follows."""

import contextlib
import threading

import pytest

from tests.store.boxes import cups, notices, seat, sql
from yfj_device.health import Notice
from yfj_device.store.disk import DiskStore
from yfj_device.store.invented import invent_history, write_record
from yfj_device.store.record import Record


def rows_read_at_start(folder, rounds, names):
    starting, rows = threading.current_thread(), []

    class CountingRecord(Record):
        def __init__(self, path):
            super().__init__(path)
            if threading.current_thread() is starting:
                self._db.row_factory = lambda _, row: rows.append(row) or row

    history = invent_history(rounds, names)
    write_record(folder, history)
    with contextlib.closing(DiskStore(folder, record=CountingRecord)) as store:
        assert store.scores == history.totals
    return len(rows) - 2 * len(history.totals.evening)  # a name and a score for each of tonight's


def test_start_up_reads_no_more_of_a_long_history_than_of_a_short_one(tmp_path):
    short = rows_read_at_start(tmp_path / "short", rounds=20, names=8)
    assert 0 < short == rows_read_at_start(tmp_path / "long", rounds=400, names=100)


@pytest.fixture
def slow_card():
    """A kind of record that cannot be opened whole until the event is set."""
    ready = threading.Event()

    class HeldRecord(Record):
        def open(self):
            assert ready.wait(30)
            return super().open()

    yield HeldRecord, ready
    ready.set()


def test_changes_made_before_the_totals_are_read_count_once(boot, slow_card):
    record, ready = slow_card
    table = boot()
    seat(table, "Ann", "Bo", "Cy")
    table.play_round(loser=1)
    table = boot(record)
    scorebook = table.box.evening.scorebook
    scorebook.add(table.box.evening.latest_round())
    scorebook.rename("Ann", "Annie")
    assert scorebook.final.evening["Annie"].cups == 2
    scorebook.start_evening()
    table.box.evening.publish()
    assert scorebook.final.evening == {}
    ready.set()
    assert cups(table) == {"Annie": 2}
    table = boot()
    assert (cups(table), cups(table, "evening")) == ({"Annie": 2}, {})


def test_a_damaged_total_that_start_up_did_not_read_is_announced_and_added_up_again(boot):
    boot().play_round(loser=2)
    boot.stop()
    sql(boot.folder / "record.sqlite", "UPDATE scores SET cups = 7 WHERE evening = 0")
    table = boot()
    assert cups(table) == {"Seat 2": 1}
    assert notices(table) == {Notice.RECORD_SET_ASIDE}
