"""Serves the table screen from a thread of the game's own process."""

import io
import secrets
import socket
import sys
import threading

from gamemaster.messages import Message, UserError
from gamemaster.screens.web import network
from gamemaster.screens.web.feed import Feed
from gamemaster.session.ports import Controls


class TableScreen(Feed):
    def __init__(self, controls: Controls, lang: str, port: int | None = None, home_network: bool = False) -> None:
        super().__init__()
        self._controls = controls
        self._lang = lang
        self._port = port
        self._token = secrets.token_urlsafe(16) if home_network else None
        self._home: list[str] = []
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        """Returns once the port is held. The server's libraries load behind, and an early page just waits."""
        if self._token:
            self._home = network.home_addresses()
            if not self._home:
                raise UserError("screen.no_home_network")
        listeners = network.listen(list(dict.fromkeys([network.LOOPBACK, *self._home])), self._port)
        self._port = listeners[0].getsockname()[1]
        self._thread = threading.Thread(target=self._serve, args=(listeners,), name="table screen", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        return self._link(network.LOOPBACK)

    def invitation(self) -> str:
        lines = [Message("screen.open_here", url=self.url).text(self._lang)]
        if self._home:
            links = [self._link(address) for address in self._home]
            lines += [Message("screen.open_at_home", url="  ".join(links)).text(self._lang), _qr_code(links[0])]
        return "\n".join(lines)

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join(2)

    def _link(self, address: str) -> str:
        return f"http://{address}:{self._port}/" + (f"{self._token}/" if self._token else "")

    def _serve(self, listeners: list[socket.socket]) -> None:
        import asyncio
        import logging

        import uvicorn

        from gamemaster.screens.web.guard import Guard
        from gamemaster.screens.web.routes import Routes

        names = ("localhost", network.LOOPBACK, *self._home)
        hosts = {f"{name}:{self._port}" for name in names} | set(names if self._port == 80 else ())
        routes = Routes(self, self._controls, self._lang, self._closing.is_set)
        server = uvicorn.Server(
            uvicorn.Config(
                Guard(routes.app(), hosts, self._token, Message("screen.refused").text(self._lang)),
                http="h11",
                ws="none",
                lifespan="off",
                log_config=None,
                log_level="error",
                access_log=False,
                proxy_headers=False,
                server_header=False,
            )
        )
        # Windows logs a traceback here whenever a tablet drops its connection.
        logging.getLogger("asyncio").setLevel(logging.CRITICAL)

        async def serve() -> None:
            serving = asyncio.create_task(server.serve(listeners))
            while not self._closing.is_set() and not serving.done():
                await asyncio.sleep(0.1)
            server.should_exit = True
            await asyncio.wait([serving], timeout=0.5)
            # A page that has stopped reading would otherwise be waited for.
            for connection in list(server.server_state.connections):
                connection.transport.abort()
            await serving

        asyncio.run(serve())


def _qr_code(link: str) -> str:
    import segno

    code = segno.make(link, error="l")
    drawn = io.StringIO()
    code.terminal(drawn, compact=True, border=2)
    try:
        drawn.getvalue().encode(getattr(sys.stderr, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return "\n".join("".join("  " if dark else "##" for dark in row) for row in code.matrix_iter(border=2))
    return drawn.getvalue().rstrip("\n")
