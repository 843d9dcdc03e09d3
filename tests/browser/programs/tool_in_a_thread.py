import asyncio
import time


def tool(seconds):
    time.sleep(seconds)
    return asyncio.run(asyncio.sleep(0, "done"))


async def main():
    print(await asyncio.wait_for(asyncio.to_thread(tool, 0.05), timeout=60))
    print(await asyncio.gather(*(asyncio.to_thread(abs, -number) for number in range(3))))
    try:
        await asyncio.get_running_loop().run_in_executor(None, int, "x")
    except ValueError as error:
        print(error)


asyncio.run(main())
