"""Names, seats and history on the host page."""

import pytest

from tests.host.hosting import (
    agree,
    click,
    cups,
    go_to,
    name_field,
    play_round,
    sees,
    shown_names,
    type_names,
)
from tests.sim.simulator import until

pytestmark = pytest.mark.slow


def saved_names(sim, seats):
    return [seat["next_name"] for seat in sim.call("table")["seats"][:seats]]


def test_people_are_named_and_moved_by_keyboard_alone(sim, host):
    def tab_to(label):
        for _ in range(60):
            host.keyboard.press("Tab")
            if host.evaluate("document.activeElement.ariaLabel") == label:
                return
        pytest.fail(f"Tab never reaches {label}")

    type_names(host, "Ann", "Bo", "Cy")
    until(host.get_by_role("button", name="Move Cy").count, 1)
    tab_to("Move Ann")
    host.keyboard.press("Enter")
    tab_to("Swap with Cy")
    host.keyboard.press("Space")
    until(lambda: shown_names(host, 4), ["Cy", "Bo", "Ann", ""])
    assert host.evaluate("document.activeElement.ariaLabel") == "Move Ann"

    name_field(host, 4).fill("bo")  # typing a seated name moves that person
    host.keyboard.press("Enter")
    until(lambda: shown_names(host, 4), ["Cy", "", "Ann", "Bo"])
    assert saved_names(sim, 4) == ["Cy", "", "Ann", "Bo"]


def test_half_typed_and_refused_names_survive_the_page_refreshing_itself(sim, host):
    name_field(host, 1).fill("x" * 21)
    name_field(host, 2).fill("An")
    sees(host, "up to 20 characters")
    sim.call("change", values={"names.3": "Cy"})
    until(lambda: shown_names(host, 3), ["x" * 21, "An", "Cy"])
    host.keyboard.type("n\n")
    until(lambda: saved_names(sim, 3), ["", "Ann", "Cy"])


def test_a_latecomer_gets_her_first_round_and_two_spellings_become_one_person(sim, host):
    sim.call("change", values={"names.1": "Ann", "names.2": "Bo"})
    play_round(sim, loser=3)
    name_field(host, 3).fill("Eve")
    host.keyboard.press("Enter")
    click(host, "That was Eve")
    sim.call("change", values={"names.1": "Anne"})
    play_round(sim, loser=1)
    go_to(host, "Scores")
    until(lambda: cups(host), {"Ann": 0, "Anne": 1, "Bo": 0, "Eve": 1})
    host.get_by_label("Old name").fill("Anne")
    host.get_by_label("New name").fill("Ann")
    click(host, "Rename")
    agree(host, "Merge")
    until(lambda: cups(host), {"Ann": 1, "Bo": 0, "Eve": 1})


def test_old_rounds_are_paged_and_corrected_and_past_evenings_are_read(sim, host):
    for _ in range(12):
        play_round(sim, loser=1)
    go_to(host, "Scores")
    click(host, "Earlier rounds")
    loser = host.get_by_label("Loser of round 1", exact=True)
    loser.select_option("Seat 2")
    click(host, "Strike out: round 2")
    until(lambda: cups(host), {"Seat 1": 10, "Seat 2": 1, "Seat 3": 0})
    loser.select_option("Seat 1")
    click(host, "Count again: round 2")
    until(lambda: cups(host), {"Seat 1": 12, "Seat 2": 0, "Seat 3": 0})
    until(lambda: "corrected" in host.locator("#rounds").inner_text(), False)

    click(host, "Start a new evening")
    agree(host, "Start it")
    sees(host, "There are no scores yet")
    host.get_by_label("Evening", exact=True).select_option("1")
    until(lambda: cups(host).get("Seat 1"), 12)
    sees(host, "Only tonight's rounds can be corrected")
    assert "Seat 1" in host.locator("#awards").inner_text()
    assert host.locator("#rounds select").count() == 0


def test_after_a_power_on_the_old_scores_stay_until_the_host_says_otherwise(sim, host):
    play_round(sim, loser=1)
    sim.call("restart")
    sees(host, "The scores from last time are still on the board")
    assert host.get_by_role("button", name="Start the round").count() == 0
    assert len(sim.call("leaderboard")) == 3
    click(host, "Start a new evening")
    until(lambda: sim.call("leaderboard"), [])


def test_ending_a_round_is_asked_about_first(sim, host):
    sim.begin(3)
    click(host, "End round")
    agree(host, "Cancel")
    click(host, "Lost call: Seat 2")
    until(lambda: list(sim.status("frozen")), ["2"])
    click(host, "End round")
    agree(host, "End it")
    sim.expect(phase="lobby")


def test_every_section_fits_a_phone_and_has_every_setting(sim, open_tab):
    sim.call("change", values={"names.1": "W" * 20, "names.2": "מרים"})
    play_round(sim, loser=1)
    sim.begin(4)
    page = open_tab(sim, path="host/", size=(360, 640))
    landmarks = {
        "Table": ".rulings .red",
        "Scores": "#rounds li",
        "Rules": ".field",
        "Backup": "#download",
        "Box": "#buttons li",
    }
    for section, landmark in landmarks.items():
        go_to(page, section)
        page.locator(landmark).first.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, section
        controls = page.locator("main :is(button, input, select, textarea):visible")
        edges = controls.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
        assert all(each["left"] >= 8 and each["right"] <= 352 for each in edges), section
    fields = page.locator(".field :is(input, select, textarea)").evaluate_all(
        "a => a.map(f => f.id)"
    )
    assert set(fields) == {each["key"] for each in sim.call("settings") if each["group"] != "names"}
