"""Makes calls in one session of `vetsh mcp`, and prints their texts as JSON. Arguments: VETSH CALLS."""

import asyncio
import json
import sys

from mcp import ClientSession, StdioServerParameters, stdio_client

vetsh, calls = sys.argv[1:]


async def main():
    async with (
        stdio_client(StdioServerParameters(command=vetsh, args=["mcp"])) as (read, write),
        ClientSession(read, write) as session,
    ):
        await session.initialize()
        texts = []
        for name, arguments, *_ in json.loads(calls):
            result = await session.call_tool(name, arguments)
            texts.append(result.model_dump()["content"][0]["text"])
        print(json.dumps(texts))


asyncio.run(main())
