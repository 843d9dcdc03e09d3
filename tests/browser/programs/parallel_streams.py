import asyncio

import anthropic


async def ask(client, question):
    messages = [{"role": "user", "content": question}]
    async with client.messages.stream(model="m", max_tokens=99, messages=messages) as stream:
        return await stream.get_final_text()


async def main():
    async with anthropic.AsyncAnthropic() as client, asyncio.TaskGroup() as group:
        tasks = [group.create_task(ask(client, question)) for question in "abc"]
    print([task.result() for task in tasks])


loop = asyncio.new_event_loop()
asyncio.set_event_loop(loop)
asyncio.get_event_loop().run_until_complete(main())
loop.close()
