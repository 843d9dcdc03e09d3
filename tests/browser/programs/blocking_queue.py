# advice: threads
import asyncio
import queue


async def main():
    words = queue.SimpleQueue()
    feeding = asyncio.get_running_loop().run_in_executor(None, words.put, "tide")
    print(words.get(timeout=5))
    await feeding


asyncio.run(main())
