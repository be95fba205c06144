import itertools

import pytest

from tests.pure_table import GREEN, MENU, RED, YELLOW, PureTable
from tests.show.playing import in_play, play, record, waited
from yfj_device.clock import MS, SECOND
from yfj_device.game.events import Cue
from yfj_device.show import tunes
from yfj_device.show.scene import Trial
from yfj_device.show.sound import tone


def notes(changes):
    return [sound.hertz for _, sound in changes if sound]


def notes_of(*melodies):
    return [hertz for tune in melodies for hertz, _ in tune if hertz]


def heard(game, *buttons, seconds=3):
    return notes(record(game, tone, seconds, [(0, button) for button in buttons]))


def test_each_moment_has_a_sound_of_its_own():
    sounds = {
        "3-2-1-go": heard(play(PureTable(), 1, 2, 3), GREEN, seconds=5),
        "call": heard(in_play(), 2),
        "who?": heard(in_play(), RED),
        "lapse": heard(waited(play(in_play(), 2), 8)),
        "caught": heard(in_play(), RED, 2),
        "wrong call": heard(in_play(), 2, RED, 2),
        "foul": heard(in_play(), YELLOW, 2),
        "thaw": heard(play(in_play(), YELLOW, 2)),
        "out": heard(in_play(), GREEN, 2),
        "the draw": heard(in_play(3), GREEN, 2, seconds=5),
        "the loser": heard(play(play(in_play(3), GREEN, 1)), RED, 2),
        "not now": heard(in_play(), 8),
        "menu": heard(in_play(), MENU),
    }
    assert all(sounds.values())
    assert len(set(map(tuple, sounds.values()))) == len(sounds)


@pytest.mark.parametrize(
    ("countdown", "beeps"), [(3, [0, 1, 2, 3]), (0, [0]), (1.5, [0, 0.5, 1.5]), (5, range(6))]
)
def test_the_countdown_beeps_each_second_and_ends_on_go(countdown, beeps):
    game = play(PureTable({"rules.countdown": countdown}), 1, 2, 3)
    game.press(GREEN)
    changes = record(game, tone, 9)
    assert [at / SECOND - 3 for at, sound in changes if sound] == list(beeps)
    assert notes(changes)[-1:] == notes_of(tunes.GO)


@pytest.mark.parametrize("draw", [4, 30])
def test_the_draw_clicks_slower_and_slower_then_is_announced(draw):
    game = in_play(3, {"rules.draw": draw})
    changes = record(game, tone, draw + 2, [(0, GREEN), (0, 1)])
    clicks = [at for at, sound in changes if sound and [sound.hertz] == notes_of(tunes.CLICK)]
    gaps = [later - earlier for earlier, later in itertools.pairwise(clicks[1:])]
    assert len(gaps) > 5
    assert gaps == sorted(gaps)
    assert notes(c for c in changes if c[0] >= game.table.draw_until) == notes_of(tunes.DRAWN)


def test_losing_the_race_does_not_cut_the_call_short():
    presses = [(0, 2), (0, 1), (0.01, 3), (0.2, 8), (0.3, 2)]
    assert notes(record(in_play(), tone, 2, presses)) == notes_of(tunes.CALL)


def test_a_thaw_waits_for_the_tune_before_it():
    game = waited(play(in_play(), YELLOW, 2), 1.9)
    assert heard(game, 3) == notes_of(tunes.CALL, tunes.THAW)


def test_nothing_to_undo_says_so():
    assert heard(play(in_play(), MENU), YELLOW, GREEN) == notes_of(tunes.NOT_NOW)


def test_every_seat_joins_on_its_own_note():
    assert len({tuple(heard(PureTable(seats=13), seat)) for seat in range(1, 14)}) == 13


def test_every_note_outlasts_a_late_start():
    public = [value for name, value in vars(tunes).items() if name[0] != "_"]
    every_tune = [tune for tune in public if isinstance(tune, tuple) and tune is not tunes.SCALE]
    every_note = [note for tune in every_tune for note in tune]
    assert min(lasts for _, lasts in every_note) >= 50 * MS


def test_volume_and_mute():
    def sound(settings):
        game = in_play(settings=settings)
        game.press(2)
        assert game.table.events[-1].cue is Cue.CALL
        return tone(game.scene(), game.table.now)

    loud, medium, quiet = (sound({"show.volume": v})[0].duty for v in ("loud", "medium", "quiet"))
    assert 0.5 == loud > medium > quiet >= 0.01
    assert sound({"show.mute": True}) == (None, None)


def test_the_tone_test_plays_every_named_tune_once():
    def tried(scene, now):
        return tone(scene._replace(trial=Trial("tones", 0)), now)

    assert notes(record(PureTable(), tried, 60)) == notes_of(*tunes.NAMED.values())


def test_the_self_test_opens_with_a_scale_and_answers_each_button():
    game = play(PureTable(), MENU)
    assert heard(game, *[YELLOW] * 6, GREEN) == notes_of(tunes.SWEEP)
    assert len({tuple(heard(game, button)) for button in (1, 2, RED, YELLOW, GREEN)} - {()}) == 5
