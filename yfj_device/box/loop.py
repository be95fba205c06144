"""The one loop that owns the game. It sleeps until the next message or deadline."""

import heapq
import itertools
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from random import Random, SystemRandom
from typing import TypeVar

from yfj_device.box.evening import Evening, Stop
from yfj_device.box.inputs import Inputs
from yfj_device.box.outputs.output import Output, Threaded
from yfj_device.box.outputs.wiring import outputs_for
from yfj_device.clock import MS, SECOND, earliest
from yfj_device.drivers.contact import Fault, Press
from yfj_device.drivers.hardware import Hardware
from yfj_device.errors import Unavailable
from yfj_device.layout import Layout
from yfj_device.show.scene import Scene
from yfj_device.store.base import Store

T = TypeVar("T")
Act = Callable[[Evening], object]

_ANSWER_SECONDS = 3
_SHOW_SECONDS = 2  # then a part is taken to be stuck
# Long enough to read the goodbye, or for the console's reply to leave.
_LINGER = {Stop.SHUT_DOWN: 3 * SECOND, Stop.RESTART: 300 * MS, Stop.EXIT: 0}


class Box:
    def __init__(
        self,
        layout: Layout,
        hardware: Hardware,
        store: Store,
        rng: Random | None = None,
        more_outputs: Iterable[Output] = (),
    ) -> None:
        self.layout, self.hardware, self.store = layout, hardware, store
        self.health = store.health
        self.rng = rng or SystemRandom()
        self._ties = rng or Random()  # asking the system would let another thread in before a lamp
        self._inbox: deque[tuple[int, Act]] = deque()
        self._agenda: list[tuple[int, float, int, Press | Fault | Act]] = []
        self._order = itertools.count()
        self._leave_at: int | None = None
        self.inputs = Inputs(layout, hardware, self.health)
        self.presses = self.inputs.presses
        self.evening = Evening(layout.seats, store, self.rng, self.presses.decided, layout.wiring)
        for button in self.inputs.missing_at_start:
            self.evening.mark(button, faulty=True, missing=True)
        self._outputs = outputs_for(layout, hardware, self.health, self.inputs.lights)
        self._outputs += more_outputs
        self._due: list[int | None] = [None] * len(self._outputs)
        self._shown: Scene | None = None
        self.health.on_change = self._notice_health
        self._notice_health()

    @property
    def scene(self) -> Scene:
        """Safe to read from any thread."""
        return self.evening.scene

    def parts(self) -> dict[str, bool]:
        """Whether each part is fitted, under the name that it has in `health`."""
        layout, hardware = self.layout, self.hardware
        return {
            "display": bool(layout.display and hardware.open_display),
            "ring": bool(layout.ring and hardware.open_ring),
            "buzzer": layout.buzzer is not None,
            "buttons": True,
            **{expander.label: True for expander in layout.expanders},
            **{device.label: True for device in layout.usb_devices},
        }

    def tell(self, act: Act) -> None:
        """From any thread or a signal handler: acts on the evening in its turn among presses."""
        self._inbox.append((self.hardware.clock(), act))
        self.inputs.wake()

    def ask(self, act: Callable[[Evening], T]) -> T:
        """Like `tell`, but waits for the answer. Never call it from the game thread."""
        future: Future[T] = Future()

        def answer(evening: Evening) -> None:
            if future.set_running_or_notify_cancel():
                try:
                    try:
                        result = act(evening)
                    finally:
                        evening.save()  # first, since the asker may go on to wait for the SD card
                except Exception as error:
                    future.set_exception(error)
                else:
                    future.set_result(result)

        self.tell(answer)
        # Cancelled, so that what was reported as failed cannot happen later after all.
        if not wait([future], _ANSWER_SECONDS).done and future.cancel():
            raise Unavailable("the game is not answering; wait for the box to restart")
        return future.result()

    def wait_until_shown(self) -> None:
        """Until the display and the ring have had their first scene. Not for the game thread."""
        for output in self._outputs:
            if isinstance(output, Threaded):
                output.has_shown.wait(_SHOW_SECONDS)

    def stop(self) -> None:
        self.tell(lambda evening: evening.close(evening.stop or Stop.EXIT))

    def run(self) -> Stop:
        """Plays until it is stopped."""
        clock = self.hardware.clock
        while True:
            due = self.step()
            if stop := self.evening.stop:
                self._leave_at = self._leave_at or clock() + _LINGER[stop]
                if clock() >= self._leave_at:
                    return stop
                due = earliest(due, self._leave_at)
            self.inputs.wait(None if due is None else due - clock())

    def step(self) -> int | None:
        """Does all that is due, and says when there will be more."""
        now = self.hardware.clock()  # read first, so that every earlier edge and message is taken
        evening, presses, agenda = self.evening, self.presses, self._agenda
        for _ in range(len(self._inbox)):
            at, act = self._inbox.popleft()
            heapq.heappush(agenda, (at, 1, next(self._order), act))
        for heard in self.inputs.hear(now, evening.scene.settings.allowance):
            # Equal dates are settled at random, never by seat number.
            heapq.heappush(agenda, (heard.at, self._ties.random(), next(self._order), heard))
        while agenda and agenda[0][0] < presses.decided:
            at, _, _, item = heapq.heappop(agenda)
            evening.advance(at)
            self._carry_out(item)
        deadline = evening.deadline()
        if deadline is not None and deadline <= presses.decided:
            evening.advance(presses.decided)
        self._show(now)
        evening.save()
        wanted = earliest(evening.deadline(), agenda[0][0] + 1 if agenda else None)
        return earliest(self.inputs.wake_at(wanted), *self._due)

    def close(self) -> None:
        """Goes dark and silent, and lets go of the pins."""
        for output in self._outputs:
            output.close()
        self.inputs.close()

    def _carry_out(self, item: Press | Fault | Act) -> None:
        if isinstance(item, Press):
            self.evening.press(item.button, item.resolution)
        elif isinstance(item, Fault):
            self.evening.mark(item.button, item.faulty, item.missing)
        else:
            item(self.evening)

    def _show(self, now: int) -> None:
        scene, changed = self.evening.scene, self.evening.scene is not self._shown
        self._shown = scene
        now = max(now, scene.table.now)
        for index, output in enumerate(self._outputs):
            due = self._due[index]
            if changed or (due is not None and due <= now):
                self._due[index] = output.update(scene, now)

    def _notice_health(self) -> None:
        self.tell(lambda evening: evening.notify(self.store.notices()))
