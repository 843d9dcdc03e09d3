# advice: threads
import asyncio
import time


async def main():
    try:
        await asyncio.wait_for(asyncio.to_thread(time.sleep, 0.6), timeout=0.2)
        print("success")
    except Exception as error:
        print(type(error).__name__)


asyncio.run(main())
