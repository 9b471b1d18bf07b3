"""Serves the browser's side, ``web/`` and plotly.js, under an address that changes with them."""

import gzip
import hashlib
from functools import cache
from importlib import metadata, resources
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

WEB = Path(__file__).parents[1] / "web"
PLOTLY = Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))
_TYPES = {".js": "text/javascript", ".css": "text/css"}
# V8 then compiles the file in the background as it arrives, and not while the page waits.
_COMPILE_AHEAD = b"//# allFunctionsCalledOnLoad\n"


@cache
def _paths() -> dict[str, Path]:
    own = (path for path in sorted(WEB.rglob("*")) if path.suffix in _TYPES)
    return {path.relative_to(WEB).as_posix(): path for path in own}


@cache
def version() -> str:
    contents = [path.read_bytes() for path in _paths().values()]
    return hashlib.sha256(b"".join(contents) + metadata.version("plotly").encode()).hexdigest()[:12]


@cache
def files() -> dict[str, bytes]:
    """Compressed once: doing so for each visitor would hold up everyone's edits."""
    contents = {name: path.read_bytes() for name, path in _paths().items()}
    contents[PLOTLY.name] = _COMPILE_AHEAD + PLOTLY.read_bytes()
    return {name: gzip.compress(content, 6) for name, content in contents.items()}


def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if request.path_params["version"] != version() or name not in files():
        return Response(status_code=404)
    content = files()[name]
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        content = gzip.decompress(content)
    return Response(content, headers=headers, media_type=_TYPES[Path(name).suffix])


def _head() -> bytes:
    folder = f"./stage/{version()}"
    tags = [f'<script type="module" async src="{folder}/{PLOTLY.name}"></script>']
    for name in _paths():
        how = 'rel="modulepreload"' if name.endswith(".js") else 'rel="preload" as="style"'
        tags.append(f'<link {how} href="{folder}/{name}">')
    return "".join(tags).encode()


class Preload:
    """Has the browser fetch our files while Streamlit starts, and not one by one afterwards.

    A page that is not as expected passes unchanged, and only loads more slowly.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in Headers(scope=scope).get("accept", ""):
            return await self.app(scope, receive, send)
        del MutableHeaders(scope=scope)["accept-encoding"]
        page = False

        async def with_head(message: Message) -> None:
            nonlocal page
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if page := headers.get("content-type", "").startswith("text/html"):
                    for name in ("content-length", "etag", "last-modified"):
                        del headers[name]
            elif page and "body" in message:
                message["body"] = message["body"].replace(b"</head>", _head() + b"</head>", 1)
            await send(message)

        await self.app(scope, receive, with_head)


class Compress:
    """Compresses each of Streamlit's scripts, once. It sends them plain, at four times the size."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._packed: dict[str, bytes] = {}  # by ETag

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (
            scope.get("method") == "GET"
            and "/static/js/" in scope["path"]
            and "gzip" in Headers(scope=scope).get("accept-encoding", "")
        ):
            return await self.app(scope, receive, send)
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self.app(scope, receive, keep)
        start, *body = messages
        headers = MutableHeaders(scope=start)
        if start["status"] == 200 and "etag" in headers and "content-encoding" not in headers:
            if (tag := headers["etag"]) not in self._packed:
                self._packed[tag] = gzip.compress(b"".join(part["body"] for part in body), 6)
            packed = self._packed[tag]
            body = [{"type": "http.response.body", "body": packed}]
            headers.update({"content-encoding": "gzip", "content-length": str(len(packed))})
            headers.add_vary_header("Accept-Encoding")
        for message in (start, *body):
            await send(message)
