"""What a server with no visitors does with what the last ones left."""

import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

from explorer.ui import memory


class Upload:
    def __init__(self):
        self.cycle = self


def test_an_idle_server_frees_data_that_is_caught_in_a_cycle():
    async def idle():
        left = weakref.ref(Upload())
        assert left() is not None
        chore = asyncio.create_task(memory.give_back(0.001))
        await asyncio.sleep(0)
        await asyncio.sleep(0.02)
        chore.cancel()
        return left()

    gc.disable()
    try:
        with ThreadPoolExecutor() as pool:  # after the browser tests, Playwright has this thread
            assert pool.submit(asyncio.run, idle()).result() is None
    finally:
        gc.enable()
