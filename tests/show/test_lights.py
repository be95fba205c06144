"""Lamps alone, or the ring alone, are enough to play by."""

import itertools

import pytest

from tests.pure_table import GREEN, MENU, RED, YELLOW, PureTable
from tests.show.playing import in_play, play, random_scenes, record, ring, seat_2_in_each_state
from yfj_device.clock import SECOND
from yfj_device.game import referee, timers
from yfj_device.game.events import Cue
from yfj_device.show.lamps import lamp_levels
from yfj_device.show.ring import ring_pixels
from yfj_device.show.scene import Trial


def lamp(seat):
    def output(scene, now):
        levels, change = lamp_levels(scene, now)
        return int(levels[seat] * 100 + 1e-9), change

    return output


def arc(seat, pixels=6):
    """A seat's pixels as somebody with no colour vision sees them."""

    def output(scene, now):
        drive, change = ring_pixels(scene, now, pixels * len(scene.seats))
        return tuple(map(sum, drive[pixels * (seat - 1) : pixels * seat])), change

    return output


def lone_pixel(seat):
    return arc(seat, pixels=1)


@pytest.mark.parametrize("brightness", [5, 80])
@pytest.mark.parametrize("light", [lamp, arc, lone_pixel])
def test_every_state_looks_different_without_colour(light, brightness):
    seen = {}
    for state, game in seat_2_in_each_state({"show.brightness": brightness}).items():
        seen[state] = frozenset(value for _, value in record(game, light(2), 2))
    del seen["shielded"]  # which only a whole arc can show
    for one, other in itertools.combinations(seen, 2):
        assert seen[one] != seen[other], (one, other)


@pytest.mark.parametrize("light", [lamp, arc])
def test_just_the_seats_that_qualify_blink(light):
    def blinking(colour):
        def game():
            return play(play(play(in_play(5), RED, 2), GREEN, 3), colour)

        def brightest(value):
            return value if light is lamp else max(value)

        traces = {seat: record(game(), light(seat), 1.9) for seat in range(1, 9)}
        return {s for s, trace in traces.items() if len({brightest(v) for _, v in trace}) > 1}

    assert blinking(YELLOW) == {1, 2, 4, 5}
    assert blinking(GREEN) == blinking(RED) == {1, 4, 5}  # 2 is frozen, and shielded


def test_a_frozen_lamp_blips_faster_and_faster():
    changes = record(in_play(), lamp(2), 20, [(0, RED), (0, 2)])
    blips = [at for at, level in changes if level]
    gaps = [(later - earlier) / SECOND for earlier, later in itertools.pairwise(blips)]
    assert gaps[0] == 2
    assert gaps[-4:] == [0.5] * 4
    assert {1.5, 1} <= set(gaps)


def test_each_frozen_arc_drains_by_its_own_time_left():
    game = in_play()
    game.press(RED, 1)
    game.wait(10)
    game.press(RED, 2)
    lit = []
    for _ in range(2):
        game.wait(4.5)
        lit.append([sum(map(bool, arc(s)(game.scene(), game.table.now)[0])) for s in (1, 2)])
    assert lit == [[2, 5], [1, 4]]


def test_a_paused_freeze_stands_still():
    game = play(play(in_play(), RED, 2), MENU)
    assert len(record(game, ring, 60)) == 1


def test_a_shield_shows_as_stripes_until_it_ends():
    game = in_play()
    game.press(RED, 2)
    game.wait(21)
    (_, shielded), (ended, plain) = record(game, arc(2), 10)
    assert [bool(power) for power in shielded] == [True, False] * 3
    assert all(plain)
    assert ended == (6 + 25) * SECOND


@pytest.mark.parametrize("seed", range(30))
def test_a_call_a_join_and_a_thaw_change_the_lamp_at_once(seed):
    def check(scene, table):
        before = scene._replace(table=scene.table._replace(now=table.now, clock=table.clock))
        after = scene._replace(table=table, recent=scene.recent + table.events, active_at=table.now)
        if scene.trial:
            after = after._replace(trial=scene.trial._replace(since=table.now - 1))
        for event in table.events:
            joined = event.cue is Cue.JOINED and event.seat not in scene.table.playing
            if joined or event.cue in (Cue.CALL, Cue.THAWED):
                was, now = (lamp(event.seat)(each, table.now)[0] for each in (before, after))
                assert was != now, event

    for scene, _ in random_scenes(seed):
        table = scene.table._replace(events=())
        for seat in scene.seats:
            check(scene, referee.press(table, seat, min))
        if due := timers.next_deadline(table):
            check(scene._replace(trial=None), timers.advance(table, due))


@pytest.mark.parametrize("light", [lamp, arc])
@pytest.mark.parametrize(("button", "seat"), [(7, 7), (RED, 1)])
def test_a_press_that_does_nothing_is_answered_briefly(light, button, seat):
    game = in_play(settings={"rules.edition": "classic"})
    (_, before), (pressed, _), (over, after) = record(game, light(seat), 5, [(1, button)])
    assert before == after
    assert pressed == 7 * SECOND < over <= 8 * SECOND


@pytest.mark.parametrize(("seats", "count"), [(8, 48), (13, 65), (13, 13), (8, 45), (13, 24)])
def test_the_seats_share_the_ring_in_order(seats, count):
    owned = []
    for seat in range(1, seats + 1):
        game = PureTable(seats=seats)
        game.press(seat)
        pixels, _ = ring_pixels(game.scene(), 0, count)
        owned.append([at for at, pixel in enumerate(pixels) if any(pixel)])
    assert [at for pixels in owned for at in pixels] == list(range(count))
    assert {len(pixels) for pixels in owned} <= {count // seats, -(-count // seats)}


def test_brightness_dims_both():
    bright, dim = (play(in_play(settings={"show.brightness": b}), 2) for b in (100, 50))
    assert [lamp(2)(game.scene(), game.table.now)[0] for game in (bright, dim)] == [100, 50]
    full, half = (arc(2)(game.scene(), game.table.now)[0][0] for game in (bright, dim))
    assert half == pytest.approx(full / 2, abs=2)


def test_a_faulty_seat_is_marked_on_the_ring():
    game = in_play()
    well, _ = ring(game.scene(), game.table.now)
    faulty, _ = ring(game.scene(faulty=frozenset({2, 7, RED})), game.table.now)
    assert [at // 6 + 1 for at in range(48) if well[at] != faulty[at]] == [2, 7]


@pytest.mark.parametrize("from_console", [True, False])
def test_the_lamp_test_tries_every_lamp_and_every_colour_of_every_pixel(from_console):
    def shown(output):
        game = play(PureTable(), *() if from_console else (MENU,))
        trial = Trial("lamps", game.table.now) if from_console else None
        game.press(*() if from_console else (*[YELLOW] * 6, GREEN))
        changes = record(game, lambda scene, now: output(scene._replace(trial=trial), now), 12)
        return [value for _, value in changes]

    lit = [[seat for seat, level in levels.items() if level] for levels in shown(lamp_levels)]
    assert lit[:9] == [list(range(1, 9)), *([seat] for seat in range(1, 9))]
    colours = [{tuple(map(bool, pixel)) for pixel in pixels} for pixels in shown(ring)[:4]]
    assert colours == [{(1, 0, 0)}, {(0, 1, 0)}, {(0, 0, 1)}, {(1, 1, 1)}]


def test_a_trial_gives_way_to_the_game():
    game = in_play()
    trial, now = Trial("lamps", game.table.now), game.table.now
    assert lamp_levels(game.scene(trial=trial), now) != lamp_levels(game.scene(), now)
    later = now + 20 * SECOND
    assert lamp_levels(game.scene(trial=trial), later) == lamp_levels(game.scene(), later)
    game.wait(1)
    game.press(2)
    now = game.table.now
    assert lamp_levels(game.scene(trial=trial), now) == lamp_levels(game.scene(), now)


@pytest.mark.parametrize("timeout", [0.1, 0.3, 0.6, 12])
@pytest.mark.parametrize("before_the_beat", [0.0003, 0.006, 0.2, 0.4])
def test_a_callers_lamp_is_seen_however_soon_the_call_lapses(timeout, before_the_beat):
    game = PureTable({"rules.call_timeout": timeout})
    game.start()
    game.wait(2 - before_the_beat)
    game.press(2)
    full, change = lamp(2)(game.scene(), game.table.now)
    assert full > lamp(1)(game.scene(), game.table.now)[0]
    assert change is None or change - game.table.now >= min(timeout, 0.25) * SECOND
