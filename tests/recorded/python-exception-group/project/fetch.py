import asyncio


async def share(total, people):
    return total / people


async def main():
    async with asyncio.TaskGroup() as group:
        group.create_task(share(12, 0))


asyncio.run(main())
