"""The page's files, and who may ask for them."""

import re
from importlib.resources import files

from aiohttp import web
from aiohttp.typedefs import Handler

from yfj_device.show.display.glyphs import BOLD, PLAIN, TALL

# Not from `mimetypes`, which on Windows believes a registry that often has ".js" wrong.
_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "ttf": "font/ttf",
}
_FONTS = {"tall.ttf": TALL, "bold.ttf": BOLD, "plain.ttf": PLAIN}
# Any port, so that a tunnel works. It is the name that gives away a rebound domain.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def site(connect: Handler) -> web.Application:
    served = {file.name: file for file in (files("yfj_device.sim") / "page").iterdir()}
    served |= {name: files(package) / "files" / file for name, (package, file) in _FONTS.items()}

    async def page(request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        kind = _TYPES.get(name.rpartition(".")[2])
        if name not in served or kind is None:
            raise web.HTTPNotFound
        headers = {
            "Content-Type": kind,
            "Content-Security-Policy": _POLICY.format(host=request.headers["Host"]),
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-cache",
        }
        return web.Response(body=served[name].read_bytes(), headers=headers)

    app = web.Application(middlewares=[_refuse_strangers])
    app.add_routes([web.get("/", page), web.get("/ws", connect), web.get("/{name}", page)])
    return app


@web.middleware
async def _refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site that is open in the browser can send requests to loopback."""
    host = request.headers.get("Host", "").lower()
    origins = {origin.lower() for origin in request.headers.getall("Origin", ())}
    if not _OWN_HOST.fullmatch(host) or origins - {f"http://{host}"}:
        raise web.HTTPForbidden(text="Open the address that `yfj sim` printed.")
    return await handler(request)
