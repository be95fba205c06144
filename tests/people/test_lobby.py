"""What the box asks about people, and what its own buttons answer."""

import pytest

from tests.live_box import GREEN, RED, YELLOW
from tests.pure_table import spelling
from yfj_device.errors import BadInput
from yfj_device.game.items import Item
from yfj_device.game.naming import SPELL, choices
from yfj_device.game.table import About, Offer

TRIO = {1: "Ann", 2: "Bo", 3: "Cy"}


def asking(party):
    query = party.box.scene.table.query
    return query and (query.about, query.seat, query.name)


def pick(party, seat, choice):
    if not party.box.scene.table.page:
        party.table.choose(Item.NAMES)
    party.table.slam(seat)
    page = party.box.scene.table.page
    party.table.slam(*[YELLOW] * choices(page, page.naming).index(choice), GREEN)


def spell(party, seat, initials):
    pick(party, seat, SPELL)
    party.table.slam(*spelling(initials))


def test_someone_who_picks_their_name_at_an_empty_seat_leaves_no_ghost(party):
    pick(party, 5, "Bo")
    assert (asking(party), party.names) == ((About.MOVE, 5, "Bo"), TRIO)
    party.table.slam(GREEN)
    assert party.players == {1: "Ann", 3: "Cy", 5: "Bo"}


@pytest.mark.parametrize(
    ("joined", "players"),
    [(True, {1: "Ann", 2: "Cy", 3: "Bo"}), (False, {1: "Ann", 3: "Bo"})],
)
def test_whoever_had_that_seat_swaps_and_is_in_only_if_they_were(party, joined, players):
    if not joined:
        party.host("leave", 3)
    pick(party, 3, "Bo")
    party.table.slam(GREEN)
    assert (party.players, party.names[2]) == (players, "Cy")


@pytest.mark.parametrize(("answer", "cups"), [(GREEN, {"EVE": 1}), (RED, {"Seat 4": 1})])
def test_a_seat_that_lost_with_no_name_is_asked_was_that_you(party, answer, cups):
    party.join(4)
    party.play_round(loser=4)
    spell(party, 4, "EVE")
    assert asking(party) == (About.WAS_THAT_YOU, 4, "EVE")
    party.table.slam(answer)
    party.restart()
    assert (party.cups(), party.names[4]) == (cups, "EVE")


def test_the_hosts_start_answers_no_question(party):
    party.join(4)
    party.play_round(loser=4)
    spell(party, 4, "EVE")
    assert asking(party) == (About.WAS_THAT_YOU, 4, "EVE")
    party.host("start_round")
    assert (party.box.scene.table.phase, party.cups()) == ("play", {"Seat 4": 1})


def test_the_host_cannot_start_a_round_twice_or_with_too_few(party):
    party.host("start_round")
    with pytest.raises(BadInput, match="does nothing just now"):
        party.host("start_round")
    party.host("end_round")
    party.host("leave", 3)
    with pytest.raises(BadInput, match="a round needs 3 players"):
        party.host("start_round")


def test_someone_who_played_beside_an_unnamed_seat_is_not_asked(party):
    party.join(4)
    party.play_round(loser=4)
    pick(party, 4, "Bo")
    party.table.slam(GREEN)
    assert (asking(party), party.players) == (None, {1: "Ann", 2: None, 3: "Cy", 4: "Bo"})


@pytest.mark.parametrize(
    ("known", "answer", "name"), [("Zoë", GREEN, "Zoë"), ("Zoë", RED, "ZOE"), ("Zoe", GREEN, "Zoe")]
)
def test_initials_that_may_be_a_known_persons_are_asked_about(party, known, answer, name):
    party.host("name_seat", 3, known)
    party.play_round(loser=3)
    party.host("name_seat", 3, "Cy")
    spell(party, 5, "ZOE")
    assert asking(party) == (About.SAME_PERSON, 5, known)
    party.table.slam(answer)
    assert party.players[5] == name


def test_whoever_takes_the_seat_of_someone_who_left_is_asked_and_holds_nobody_up(party):
    party.table.slam(RED, 2)
    party.table.wait(3)
    party.table.slam(2)
    assert asking(party) == (About.STILL_HERE, 2, "Bo")
    party.start()
    assert party.players == TRIO


def test_a_newcomer_who_says_so_gets_the_picker_and_not_the_name(party):
    party.host("leave", 2)
    party.table.slam(2, YELLOW)
    page = party.box.scene.table.page
    assert (party.players[2], page.naming.seat, "Cy" in page.known) == (None, 2, True)


@pytest.mark.parametrize(("same", "name"), [(True, "Bo"), (False, None)])
def test_the_host_can_answer_for_them(party, same, name):
    party.start()
    party.host("leave", 2)
    party.host("end_round")
    party.table.slam(2)
    assert [seat["seat"] for seat in party.host("seats") if seat["doubt"]] == [2]
    party.host("same_person", 2, same)
    assert (asking(party), party.players[2]) == (None, name)


def test_the_first_press_after_the_screen_saver_only_shows_the_question(regulars):
    regulars.restart()
    regulars.table.wait(301)
    regulars.table.slam(GREEN)
    assert regulars.box.scene.table.offer is Offer.NEW_EVENING
    assert regulars.cups("evening") == {"Ann": 2, "Bo": 1}


@pytest.mark.parametrize("typed_first", [True, False])
def test_same_people_is_not_asked_once_the_host_has_typed_a_name(regulars, typed_first):
    regulars.restart()
    steps = [lambda: regulars.table.slam(GREEN), lambda: regulars.host("name_seat", 1, "Di")]
    for step in reversed(steps) if typed_first else steps:
        step()
    regulars.table.slam(RED)
    assert (regulars.names[1], regulars.cups("evening")) == ("Di", {})


def test_the_picker_offers_nobody_who_has_been_forgotten(regulars):
    regulars.host("forget", "Bo")
    regulars.table.choose(Item.NAMES)
    assert regulars.box.scene.table.page.known == ("Ann", "Cy")
