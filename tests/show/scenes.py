"""Every screen, reached by playing the real game."""

from tests.pure_table import GREEN, MENU, RED, YELLOW, PureTable
from yfj_device.game.menu import ITEMS
from yfj_device.game.scores import Score, Scoreboard
from yfj_device.game.table import Item
from yfj_device.show.scene import Notice, Trial

FRIENDS = ("Ann", "Bob", "Zoë", "Νίκος", "Даша", "Kit", "Søren", "Priya")
LONGEST = (
    "Maximilián Ångström",
    "Κωνσταντίνος Χρήστου",
    "Александра Щербакова",
    "Đặng Nguyễn Thị Hằng",
    "Éléonore Île-Çédille",
    "Παπακωνσταντινοπούλα",
    "Всеволод Жуковський",
    "Wolfeschlegelsteinha",
    "Małgorzata Żółkiewsk",
    "Þórhildur Guðjónsdót",
    "ÅSA ÖSTERGÅRD-ÆRØ",
    "Ψυχογιόπουλος Φώτης",
    "Йыжып Дьячковский-Ёж",
)
WIDEST = tuple(
    f"{letter * 19}{end}" for letter, end in zip("WЩЖΩÅЮMŒ@ỖΨÆ№", "gjpqyçДЦЩζξφ,", strict=True)
)
LONG_FORFEIT = "Drink the cup standing on one leg, twice"
LONG_FOULS = ("Pointing with one finger", "Называть других по имени")


def named(names):
    return {f"names.{seat}": name for seat, name in enumerate(names, start=1)}


def sample_scores(names, times=1):
    def score(place):
        counts = (9, 5 * place % 4, 3 * place % 5, place % 3, 7 * place % 4, place * place % 5)
        fouls = {"swearing": place % 4 * times, "elbows": times}
        return Score(*(count * times for count in counts), fouls, 3000 * place)

    scores = {name: score(place) for place, name in enumerate(names, start=1)}
    return Scoreboard(scores, {name: score.plus(score) for name, score in scores.items()})


class Tour:
    """Walks through an evening, and yields (title, scene, now) at each thing to be seen."""

    def __init__(self, settings=None, seats=8, scores_times=1):
        self.settings, self.seats, self.scores_times = settings or {}, seats, scores_times

    def fresh(self, players=0):
        self.game = game = PureTable(self.settings, self.seats)
        game.press(*range(1, players + 1))
        game.wait(3)
        return game

    def started(self, players=None):
        game = self.fresh(players or self.seats)
        game.press(GREEN)
        game.wait(game.table.rules.countdown / 1e6 + 3)
        return game

    def step(self, *buttons, wait=3):
        self.game.press(*buttons)
        self.game.wait(wait)

    def choose(self, item):
        self.step(MENU)
        self.step(*[YELLOW] * ITEMS[self.game.table.phase].index(item), GREEN, wait=0)

    def shot(self, title, **more):
        return title, self.game.scene(**more), self.game.table.now

    def chapters(self):
        return {
            "round": (self.lobby, self.calls, self.rulings, self.finale),
            "freezes": (self.freezes,),
            "menu": (self.menus, self.scores, self.lessons),
            "box": (self.service,),
        }

    def everything(self):
        for parts in self.chapters().values():
            for part in parts:
                yield from part()

    def lobby(self):
        game = self.fresh()
        yield self.shot("Nobody yet")
        game.press(1)
        yield self.shot("Joining")
        self.step(*range(2, self.seats + 1))
        yield self.shot("The deck")
        game.press(RED)
        yield self.shot("Who is leaving?")
        self.step(YELLOW)
        self.step(GREEN, wait=0)
        for _ in range(3):
            game.wait(0.8)
            yield self.shot("Countdown")
        game.wait(0.8)
        yield self.shot("Go")

    def calls(self):
        game = self.started()
        yield self.shot("In play")
        self.step(2, wait=0.012)
        yield self.shot("A call")
        self.step(3, wait=3)
        yield self.shot("A race")
        game.press(RED)
        yield self.shot("Red")
        self.step(4, wait=1)
        yield self.shot("Caught")
        game.wait(3)
        self.step(1, 3, wait=1)
        yield self.shot("A photo finish")
        self.step(RED, 1, wait=1)
        yield self.shot("A wrong call")

    def rulings(self):
        game = self.started()
        game.press(YELLOW)
        yield self.shot("Yellow")
        game.press(*[YELLOW] * (len(game.table.rules.foul_names) - 1))
        yield self.shot("Naming the foul")
        self.step(3, wait=1)
        yield self.shot("A foul")
        game.wait(9)
        game.press(GREEN)
        yield self.shot("Green")
        self.step(2, wait=1)
        yield self.shot("A set")
        game.wait(2)
        game.press(2)
        yield self.shot("Not now")

    def finale(self):
        game = self.started(3)
        self.step(GREEN, 1, wait=0.3)
        yield self.shot("The draw")
        game.wait(3.6)
        yield self.shot("The draw slows")
        game.wait(max(0, game.table.draw_until - game.table.now) / 1e6 + 1)
        yield self.shot("The first flip")
        for flip in range(7):
            self.step(game.table.turn, wait=1 if flip == 2 else 3)
            if flip in (2, 6):
                yield self.shot("Flipping" if flip == 2 else "The last card")
        game.press(RED)
        yield self.shot("Red in the finale")
        self.step(3, wait=1)
        yield self.shot("The joker")
        game.wait(5.5)
        yield self.shot("The loser")

    def freezes(self):
        for count in sorted({min(count, self.seats) for count in (1, 2, 3, 5, 8, 13)}):
            game = self.started()
            for seat in range(count, 0, -1):
                game.table = game.table._replace(echoes={})
                self.step(RED, seat, wait=0.8)
            game.wait(2)
            yield self.shot(f"{count} frozen")
        game.press(1)
        yield self.shot("A frozen seat slams")
        game.press(YELLOW)
        yield self.shot("Asking, with freezes")
        self.step(MENU)
        yield self.shot("Paused, with freezes")
        game = self.started()
        self.step(YELLOW, 2, wait=2)
        self.step(RED, 3, wait=3.5)
        yield self.shot("A thaw")

    def menus(self):
        game = self.started()
        self.step(GREEN, 2)
        self.step(MENU)
        yield self.shot("After a power cut", restored=True)
        for item in ITEMS[game.table.phase][1:]:
            game.press(YELLOW)
            yield self.shot(f"Menu: {item}")
        self.step(RED)
        for item in (Item.BACK_IN, Item.MARKED, Item.UNDO):
            self.choose(item)
            yield self.shot(f"Chosen: {item}")
            game.wait(6)
        game = self.fresh(3)
        self.step(MENU)
        for item in ITEMS[game.table.phase][1:]:
            game.press(YELLOW)
            yield self.shot(f"Menu: {item}")
        for item in (Item.EDITION, Item.VOLUME, Item.SHUT_DOWN, Item.NEW_EVENING):
            game = self.fresh(3)
            self.choose(item)
            game.wait(2.1)
            yield self.shot(f"Chosen: {item}")
        game.press(GREEN)
        yield self.shot("A new evening")

    def _pages(self, item, pages, **more):
        game = self.fresh()
        self.choose(item)
        game.wait(3)
        for page in range(pages):
            yield self.shot(
                f"{item.capitalize()} {page + 1}" if pages > 1 else f"No {item}", **more
            )
            game.press(YELLOW)

    def scores(self):
        names = list(self.fresh().settings.names.values()) or ["Seat 1", "Seat 2", "Seat 3"]
        final = sample_scores(names, self.scores_times)
        yield from self._pages(Item.SCORES, 1)
        yield from self._pages(Item.SCORES, -(-len(names) // 3) + 1, final=final)
        yield from self._pages(Item.AWARDS, 1)
        yield from self._pages(Item.AWARDS, 9, final=final)

    def lessons(self):
        yield from self._pages(Item.HOW_TO_PLAY, 10)

    def service(self):
        game = self.fresh()
        self.choose(Item.SELF_TEST)
        game.wait(1)
        game.press(1, 2, 4, RED)
        yield self.shot("Self-test", faulty=frozenset({3}))
        game.press(*game.seats, YELLOW, GREEN)
        yield self.shot("Self-test passed")
        game = self.fresh()
        yield self.shot("Lamp test", trial=Trial("lamps", game.table.now))
        yield self.shot("Tone test", trial=Trial("tones", game.table.now))
        game.wait(2)
        for notice in Notice:
            yield self.shot(notice.capitalize(), notices=frozenset({notice}))
        yield self.shot("A faulty button", faulty=frozenset({YELLOW}))
        game = self.started()
        yield self.shot("Trouble in play", faulty=frozenset({self.seats}))
        game = self.fresh()
        game.wait(3700)
        yield self.shot("Screen saver")
        yield self.shot("Goodbye", closing=True)
