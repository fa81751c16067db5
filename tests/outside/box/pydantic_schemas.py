"""Prints Pydantic's schemas, each with values and with Pydantic's own verdict on them."""

import datetime
import enum
import ipaddress
import json
import pathlib
import uuid
from typing import Annotated, Literal

import pydantic


class Colour(enum.Enum):
    RED = "red"


class Cat(pydantic.BaseModel):
    kind: Literal["cat"]
    colour: Colour = pydantic.Field(Colour.RED, description="Its coat.")


class Dog(pydantic.BaseModel, extra="forbid"):
    kind: Literal["dog"]
    pups: list["Dog"] | None = None


TYPES = [Cat, Dog, Annotated[Cat | Dog, pydantic.Field(discriminator="kind")], tuple[str, int],
         dict[str, int], Annotated[int, pydantic.Field(gt=0, le=9)], pydantic.AwareDatetime,
         datetime.date, datetime.timedelta, uuid.UUID, pydantic.UUID4, pydantic.HttpUrl,
         ipaddress.IPv4Address, ipaddress.IPv6Network, pathlib.Path, pydantic.SecretStr, bytes,
         Annotated[str, pydantic.Field(pattern="^r", max_length=3)] | None]
VALUES = [None, "red", "2026-02-28", "2026-02-28T09:30:00Z", "PT1.5S", "10.0.0.1",
          "::/64", "123e4567-e89b-42d3-a456-426614174000", "https://example.com/a", ["a", 1],
          ["a", 1, 2], {"n": 1}, {"kind": "cat", "colour": "red"},
          {"kind": "cat", "colour": "blue"}, {"kind": "dog", "pups": [{"kind": "dog"}]},
          {"kind": "dog", "pups": [{"kind": "cat"}]}]


def takes(adapter, value):
    try:
        adapter.validate_json(json.dumps(value), strict=True)
    except pydantic.ValidationError:
        return False
    return True


print(json.dumps([[adapter.json_schema(), [[value, takes(adapter, value)] for value in VALUES]]
                  for adapter in map(pydantic.TypeAdapter, TYPES)]))
