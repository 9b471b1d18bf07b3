"""A relay on loopback that stands for a slow or failing network."""

import asyncio
import threading
from contextlib import suppress


class Line:
    """Passes what reaches its own ``port`` on to ``target``, a port on loopback.

    ``round_trip`` is in seconds, and may be changed while the line is in use.
    """

    def __init__(self, target, round_trip=0.0):
        self.target, self.round_trip = target, round_trip
        self._calls = {}  # each connection's task, with its first request

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._accept, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._listener.close)
        self._run(self._cut(b""))
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self):
        """Drop every websocket, with all that is on its way. Gives how many there were."""
        return self._run(self._cut(b"upgrade: websocket"))

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _cut(self, mark):
        tasks = [task for task, request in self._calls.items() if mark in request]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        return len(tasks)

    async def _accept(self, reader, writer):
        task, ends = asyncio.current_task(), [writer]
        self._calls[task] = b""
        try:
            with suppress(OSError, asyncio.CancelledError):
                request = await reader.read(1 << 20)
                self._calls[task] = request.lower()
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
                ends.append(far_writer)
                await asyncio.gather(
                    self._carry(reader, far_writer, request), self._carry(far_reader, writer)
                )
        finally:
            del self._calls[task]
            for end in ends:
                end.transport.abort()

    async def _carry(self, reader, writer, first=b""):
        held = asyncio.Queue()

        async def take():
            with suppress(OSError):
                data = first or await reader.read(1 << 20)
                while data:
                    held.put_nowait((self._loop.time() + self.round_trip / 2, data))
                    data = await reader.read(1 << 20)
            held.put_nowait((self._loop.time() + self.round_trip / 2, b""))

        async def give():
            while True:
                due, data = await held.get()
                await asyncio.sleep(due - self._loop.time())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        await asyncio.gather(take(), give())


class Narrow(Line):
    """20 Mbit/s for all connections together."""

    RATE = 20e6 / 8
    carried, free_at = 0, 0.0

    async def _carry(self, reader, writer, first=b""):
        while data := first or await reader.read(1 << 14):
            if not first:
                now = self._loop.time()
                # A late timer is made up for, but idle time is not saved up.
                self.free_at = max(self.free_at, now - 0.005) + len(data) / self.RATE
                await asyncio.sleep(self.free_at - now)
            self.carried, first = self.carried + len(data), b""
            writer.write(data)
        writer.close()
