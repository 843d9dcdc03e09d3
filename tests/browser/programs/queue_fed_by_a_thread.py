# advice: threads
import asyncio


async def main():
    loop, queue = asyncio.get_running_loop(), asyncio.Queue()

    def feed():
        for word in ("high", "tide", None):
            asyncio.run_coroutine_threadsafe(queue.put(word), loop).result()

    feeding = asyncio.create_task(asyncio.to_thread(feed))
    while word := await queue.get():
        print(word)
    await feeding


asyncio.run(main())
