"""Calls through the generated wrappers, each one a run. Prints what its caller saw of each."""

import asyncio
import contextlib
import itertools
import json

import pydantic
import tracing  # noqa: F401
from boxes import box, check_contracts, continue_run, traceparent


class Reader(pydantic.BaseModel):
    email: str


@box("shelf")
def shelf(count):
    return count


def parts(plot):
    yield shelf(1)
    if plot == "throws":
        raise ValueError("the stream broke")
    yield shelf(2)


async def later(plot):
    for part in parts(plot):
        yield part


@box("greet")
async def greet(reader):
    return f"Dear {reader.email}"


def read(source, most=None):
    with contextlib.closing(source):
        return list(itertools.islice(source, most))


async def read_later(source, most=None):
    found = []
    async with contextlib.aclosing(source):
        async for part in source:
            found.append(part)
            if len(found) == most:
                break
    return found


def seen(use, *arguments):
    try:
        result = use(*arguments)
        return asyncio.run(result) if asyncio.iscoroutine(result) else result
    except Exception as error:
        return str(error)


told = {}
for kind, body, reader in [("generator", parts, read), ("async generator", later, read_later),
                           ("function that gives one", lambda plot: parts(plot), read)]:
    feed = box("feed")(body)
    told[kind] = [seen(reader, feed(plot), most)
                  for plot, most in [("good", None), ("throws", None), ("good", 1)]]

check_contracts()
told["live"] = [seen(shelf, -1), seen(greet, Reader(email="nobody")),
                seen(greet, Reader(email="reader@example.com"))]
parent = f"00-{'a' * 32}-{'b' * 16}-01"
with continue_run(parent):
    assert traceparent() == parent
print(json.dumps(told))
