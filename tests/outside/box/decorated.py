"""A box whose decorator supplies an argument, and hides that the function is a coroutine."""

import asyncio
import functools

import tracing  # noqa: F401
from boxes import box


def with_stock(body):
    @functools.wraps(body)
    def supplied(*arguments):
        return body(5, *arguments)
    return supplied


@box("shelf")
@with_stock
async def shelf(stock, taken):
    return stock - taken


assert [asyncio.run(shelf(taken)) for taken in (1, 9)] == [4, -4]
