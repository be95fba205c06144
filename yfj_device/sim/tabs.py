"""The open tabs: "down 3" and "up red" come in, and the box's news goes out."""

import asyncio
import contextlib
from functools import partial

from aiohttp import WSMsgType, web

from yfj_device.layout import Layout
from yfj_device.sim.fingers import Fingers
from yfj_device.sim.rig import Rig
from yfj_device.sim.view import View

MOST_TABS = 32
LONGEST_MESSAGE = 1024
_PING_SECONDS = 10
_QUIET_SECONDS = 2  # then an empty message tells the page that the box is still there
_GOODBYE_SECONDS = 1


class Tabs:
    def __init__(self, layout: Layout) -> None:
        self._loop = asyncio.get_running_loop()
        self._behind: dict[asyncio.Task[None], asyncio.Event] = {}  # by each tab's sender
        self._waking = False
        self._goodbye: str | None = None
        self.rig = Rig(layout, self._changed)
        self._fingers = {
            button: Fingers(partial(self.rig.drive, button), self._loop.call_later)
            for button in layout.buttons
        }

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._behind) >= MOST_TABS:
            raise web.HTTPServiceUnavailable(text="Too many tabs show this box; close some.")
        tab = web.WebSocketResponse(
            timeout=_GOODBYE_SECONDS,
            heartbeat=_PING_SECONDS,
            compress=False,
            max_msg_size=LONGEST_MESSAGE,
        )
        await tab.prepare(request)
        behind = asyncio.Event()
        sender = asyncio.create_task(self._send(tab, behind))
        self._behind[sender] = behind
        try:
            async for message in tab:
                if message.type is WSMsgType.TEXT:
                    self._hear(sender, message.data)
        finally:
            del self._behind[sender]
            sender.cancel()
            for fingers in self._fingers.values():
                fingers.up(sender)
            if request.transport and request.transport.get_write_buffer_size():
                request.transport.abort()  # closing would wait for a dead tab to read
        return tab

    async def close(self, why: str) -> None:
        self._goodbye = why
        self._wake()
        if self._behind:
            await asyncio.wait(self._behind, timeout=_GOODBYE_SECONDS)

    def _hear(self, holder: object, message: str) -> None:
        match message.split(" "):
            case ["down", button] if button in self._fingers:
                self._fingers[button].down(holder)
            case ["up", button] if button in self._fingers:
                self._fingers[button].up(holder)

    async def _send(self, tab: web.WebSocketResponse, behind: asyncio.Event) -> None:
        """Nothing is queued for a tab: while it is slow to read, it only misses frames."""
        view = View(self.rig)
        with contextlib.suppress(ConnectionError):
            while self._goodbye is None:
                behind.clear()
                await tab.send_json(view.news())
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_QUIET_SECONDS):
                        await behind.wait()
            await tab.send_json({**view.news(), "goodbye": self._goodbye})
            await tab.close()

    def _changed(self) -> None:
        """From any thread. A run of changes wakes the loop once."""
        if not self._waking:
            self._waking = True
            with contextlib.suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        self._waking = False
        for behind in self._behind.values():
            behind.set()
