import asyncio
import time


def tool():
    end = time.monotonic() + 0.5
    while time.monotonic() < end:
        pass


async def main():
    try:
        await asyncio.wait_for(asyncio.to_thread(tool), timeout=0.05)
    except TimeoutError:
        print("timed out")


asyncio.run(main())
