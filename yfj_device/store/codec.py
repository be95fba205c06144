"""Rounds and scores as JSON values. Their shape is part of the record's format version."""

from collections.abc import Mapping
from typing import Any

from yfj_device.errors import BadInput, quoted
from yfj_device.game.journal import Journal, Round, Step
from yfj_device.game.rules import FINALE_CARDS, SEATS, Rules
from yfj_device.game.scores import Score, Scoreboard, added
from yfj_device.game.table import Call, Freeze, Phase, Ruling, Standing, Table, Verdict
from yfj_device.settings.kinds import Text

Json = dict[str, Any]

_NAME = Text(24, shortest=1)
_MOST = 10**12


def round_to_json(saved: Round) -> Json:
    """Questions, pages and settling are left out: a power cut drops them."""
    table = saved.table
    return {
        "rules": table.rules._asdict(),
        "names": saved.names,
        "elapsed": table.now - saved.journal.origin,
        "clock": table.clock,
        "standing": table.standing()._asdict(),
        "call": table.call and table.call._asdict(),
        "rulings": [r._asdict() | {"before": r.before._asdict()} for r in table.rulings],
        "steps": saved.journal.steps,
    }


def round_from_json(data: Json) -> Round:
    """Raises ValueError, TypeError, LookupError or AttributeError if it is not a round."""
    rules = Rules(**data["rules"] | {"house_fouls": tuple(data["rules"]["house_fouls"])})
    call = data["call"] and Call(**data["call"])
    table = Table(
        rules,
        now=int(data["elapsed"]),
        clock=int(data["clock"]),
        call=call and call._replace(beaten=tuple((seat, by) for seat, by in call.beaten)),
        rulings=tuple(
            Ruling(**r | {"verdict": Verdict(r["verdict"]), "before": _standing(r["before"])})
            for r in data["rulings"]
        ),
        **_standing(data["standing"])._asdict(),
    )
    steps = tuple(Step(int(at), str(words)) for at, words in data["steps"])
    return Round(table, _by_seat(data["names"]), Journal(0, steps))


def _standing(data: Json) -> Standing:
    standing = Standing(
        Phase(data["phase"]),
        tuple(data["playing"]),
        tuple(data["out"]),
        {seat: Freeze(*map(int, freeze)) for seat, freeze in _by_seat(data["freezes"]).items()},
        _by_seat(data["shields"]),
        data["turn"],
        data["cards_left"],
        data["loser"],
        _by_seat(data["closest"]),
    )
    playing, seats = standing.playing, standing.playing + standing.out
    possible = {
        Phase.PLAY: len(playing) > 2,
        Phase.FINALE: len(playing) == 2
        and standing.turn in playing
        and standing.cards_left in range(1, FINALE_CARDS + 1),
        Phase.RESULT: standing.loser in playing,
    }
    if not possible.get(standing.phase) or len(set(seats) & set(SEATS)) != len(seats):
        raise ValueError("no round can stand like that")
    return standing


def _by_seat(data: Mapping[str, Any]) -> dict[int, Any]:
    return {int(seat): value for seat, value in data.items()}


def scoreboard_to_json(scoreboard: Scoreboard) -> Json:
    return {
        period: {name: score._asdict() for name, score in scores.items()}
        for period, scores in scoreboard._asdict().items()
    }


def scoreboard_from_json(data: object) -> Scoreboard:
    """Checks everything, since a backup can be edited. Raises BadInput."""
    if not isinstance(data, dict) or set(data) != set(Scoreboard._fields):
        raise BadInput("scores must have exactly `evening` and `all_time`; use a backup's")
    periods = []
    for period in Scoreboard._fields:
        if not isinstance(data[period], dict):
            raise BadInput(f"scores: {period} must give a score for each name; use a backup's")
        rows = ((_name(name), score_from_json(name, row)) for name, row in data[period].items())
        periods.append(added({}, rows))
    return Scoreboard(*periods)


def score_from_json(name: str, data: object) -> Score:
    if isinstance(data, dict) and set(data) <= set(Score._fields):
        score = Score(**data)
        if isinstance(score.fouls, dict):
            slam = 0 if score.closest_slam is None else score.closest_slam
            counts = [*score[:-2], *score.fouls.values(), slam]
            if all(type(count) is int and 0 <= count < _MOST for count in counts):
                return score._replace(fouls={_name(foul): n for foul, n in score.fouls.items()})
    raise BadInput(f"scores: {quoted(name)} has something that is not a count; use a backup's")


def _name(written: str) -> str:
    try:
        return _NAME.parse(written)
    except ValueError:
        raise BadInput(f"scores: {quoted(written)} is not a name; use {_NAME.allowed}") from None
