"""Records each call to a box as an OpenTelemetry span, with its input and its output."""

from __future__ import annotations

import contextlib
import dataclasses
import datetime
import decimal
import enum
import functools
import inspect
import json
import pathlib
import re
import traceback
import uuid
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator, Iterator
from typing import Any, Literal, TypeVar, cast

from opentelemetry import context, trace
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

BoxId = Literal[
    "",  # The map's ids go here.
]
_ROWS: list[str] = [
    # The map's boxes go here.
]
_BOXES = {entry["id"]: entry for entry in map(json.loads, _ROWS)}
_SECRETS = context.create_key("babelci personal values")
_MOST_PARTS = 10_000
_F = TypeVar("_F", bound=Callable[..., Any])


class ContractError(Exception):
    def __init__(self, box_id: str, edge: str, pointer: str, expected: str) -> None:
        fault = "was given bad input" if edge == "in" else "broke its contract"
        super().__init__(f"{box_id} {fault}: {edge}{pointer} {expected}")
        self.box, self.edge, self.pointer, self.expected = box_id, edge, pointer, expected


def box(box_id: BoxId) -> Callable[[_F], _F]:
    """Wrap a function as a box.

    The input is its one parameter's value, or an object of them by name if there are several or
    the contract names them. The output of a generator is the list of what it yields.
    """
    if box_id not in _BOXES:
        raise KeyError(f'no box "{box_id}": add it to the map, then run babelci box gen py')

    def decorate(body: _F) -> _F:
        start = functools.partial(_Call, _BOXES[box_id], inspect.signature(body))

        def plain(*args: Any, **kwargs: Any) -> Any:
            call = start(args, kwargs)
            with call.within():
                result = body(*args, **kwargs)
            return call.follow(result)

        async def awaited(*args: Any, **kwargs: Any) -> Any:
            return await plain(*args, **kwargs)

        # Frameworks ask a function whether it is a generator, so its wrapper must be one too.
        def generated(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            return (yield from plain(*args, **kwargs))

        async def streamed(*args: Any, **kwargs: Any) -> AsyncGenerator[Any, None]:
            parts = plain(*args, **kwargs)
            try:
                async for part in parts:
                    yield part
            finally:
                await parts.aclose()

        kinds: list[tuple[Callable[[Any], bool], Callable[..., Any]]] = [
            (inspect.iscoroutinefunction, awaited), (inspect.isgeneratorfunction, generated),
            (inspect.isasyncgenfunction, streamed)]
        wrapper = next((each for is_kind, each in kinds if is_kind(body)), plain)
        return cast(_F, functools.wraps(body)(wrapper))

    return decorate


def _raise(error: ContractError) -> None:
    raise error


def check_contracts(handler: Callable[[ContractError], None] = _raise) -> None:
    """From now on, check each value as its call happens. This needs the jsonschema package."""
    import jsonschema

    for side in (entry[edge] for entry in _BOXES.values() for edge in ("in", "out")):
        if "schema" in side:
            dialect = jsonschema.validators.validator_for(side["schema"])
            side["validator"] = dialect(side["schema"], format_checker=jsonschema.FormatChecker())
            side["handler"] = handler


def traceparent() -> str | None:
    """The current span as a W3C traceparent, for a child process or an HTTP header."""
    headers: dict[str, str] = {}
    TraceContextTextMapPropagator().inject(headers)
    return headers.get("traceparent")


@contextlib.contextmanager
def continue_run(parent: str | None) -> Iterator[None]:
    """Make the block a part of the run in which another process called traceparent()."""
    headers = {"traceparent": parent or ""}
    token = context.attach(TraceContextTextMapPropagator().extract(headers, context.get_current()))
    try:
        yield
    finally:
        context.detach(token)


class _Call:
    def __init__(self, entry: dict[str, Any], signature: inspect.Signature,
                 args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.entry = entry
        self.span = trace.get_tracer("babelci").start_span(
            entry["span"], attributes=entry.get("attributes"))
        shared = context.get_value(_SECRETS)
        self.secrets: set[str] = shared if isinstance(shared, set) else set()
        self.context = context.set_value(
            _SECRETS, self.secrets, trace.set_span_in_context(self.span))
        self.parts: list[Any] = []
        try:
            bound = signature.bind(*args, **kwargs)
        except TypeError:
            return  # A decorator below may supply an argument, so the input is not known.
        bound.apply_defaults()
        given = {key: each for key, each in bound.arguments.items() if key not in ("self", "cls")}
        with self.within():
            self.note("in", _input_of(given, entry["in"].get("schema")))

    @contextlib.contextmanager
    def within(self) -> Iterator[None]:
        """Run a step as a part of the call. If it raises, the call has ended."""
        token = context.attach(self.context)
        try:
            yield
        except Exception as error:
            stack = "".join(traceback.format_exception(type(error), error, error.__traceback__))
            self.span.set_attribute("error.type", type(error).__name__)
            self.span.set_attribute("exception.stacktrace", _scrubbed(stack, self.secrets))
            self.span.set_status(trace.StatusCode.ERROR, _scrubbed(str(error), self.secrets))
            self.span.end()
            raise
        except BaseException:
            self.span.end()  # It was cancelled, which is no fault of its own.
            raise
        finally:
            context.detach(token)

    def follow(self, result: Any) -> Any:
        if inspect.iscoroutine(result):
            return self.follow_coroutine(result)
        if inspect.isgenerator(result):
            return self.follow_generator(result)
        if inspect.isasyncgen(result):
            return self.follow_stream(result)
        try:
            self.note("out", result)
        finally:
            self.span.end()
        return result

    async def follow_coroutine(self, source: Awaitable[Any]) -> Any:
        with self.within():
            result = await source
        return self.follow(result)

    def follow_generator(self, source: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        step: Callable[[], Any] = source.__next__
        while True:
            with self.within():
                try:
                    part = step()
                except StopIteration as stop:
                    returned = stop.value
                    break
            try:
                step = functools.partial(source.send, (yield self.kept(part)))
            except Exception as error:
                step = functools.partial(source.throw, error)
            except BaseException:
                with self.within():
                    source.close()
                    raise
        self.end_of_stream()
        return returned

    async def follow_stream(self, source: AsyncGenerator[Any, Any]) -> AsyncGenerator[Any, None]:
        while True:
            with self.within():
                try:
                    part = await source.__anext__()
                except StopAsyncIteration:
                    break
            try:
                yield self.kept(part)
            except BaseException:
                with self.within():
                    await source.aclose()
                    raise
        self.end_of_stream()

    def kept(self, part: Any) -> Any:
        if len(self.parts) <= _MOST_PARTS:
            self.parts.append(part)
        return part

    def end_of_stream(self) -> None:
        if len(self.parts) <= _MOST_PARTS:
            self.follow(self.parts)
        else:
            self.span.end()

    def note(self, edge: str, value: Any) -> None:
        """Record one edge's value, and check it if that was asked for."""
        side = self.entry[edge]
        if not self.span.is_recording() and "validator" not in side:
            return
        try:
            plain = json.loads(json.dumps(value, default=_as_json, allow_nan=False))
        except (TypeError, ValueError, RecursionError):
            return  # It stays unrecorded, and babelci counts it as unchecked.
        masked = _masked(plain, side.get("personal", []), self.secrets)
        text = json.dumps(masked, ensure_ascii=False)
        self.span.set_attribute(f"babel.{edge}", text)
        if "validator" not in side:
            return
        problem = next(side["validator"].iter_errors(plain), None)
        verdict, error = "held", None
        if problem is not None:
            # The validator's own message quotes the value, which may be personal.
            pointer = _scrubbed("".join(f"/{key}" for key in problem.absolute_path), self.secrets)
            expected = f"must meet {json.dumps({problem.validator: problem.validator_value})[:80]}"
            verdict = json.dumps(dict(pointer=pointer, expected=expected, found="a masked value"))
            error = ContractError(self.entry["id"], edge, pointer, expected)
        # babelci cannot judge a masked value, so it takes this verdict on the real one.
        if "‹" in text:
            self.span.set_attribute(f"babel.{edge}.verdict", verdict)
        if error is not None:
            side["handler"](error)


def _input_of(given: dict[str, Any], schema: Any) -> Any:
    """A tool's own schema names its parameters, even if there is one or none."""
    is_named = (isinstance(schema, dict) and schema.get("type") == "object"
                and set(schema.get("properties", {})) == set(given))
    if len(given) != 1:
        return given if given or is_named else None
    [(name, value)] = given.items()
    keys = value if isinstance(value, dict) else getattr(value, "__dict__", {})
    return given if is_named and name not in keys else value


def _as_json(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", by_alias=True)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, (set, frozenset)):
        return list(value)
    if isinstance(value, (decimal.Decimal, pathlib.PurePath, uuid.UUID)):
        return str(value)
    raise TypeError("not JSON")


def _masked(value: Any, personal: list[list[str]], secrets: set[str]) -> Any:
    """The value with each personal field, and each text that repeats one, as its shape."""
    # A text where an object was expected may be the personal value itself.
    for keys in [[]] if isinstance(value, str) and personal else personal:
        value = _hidden(value, keys, secrets)

    def unless_repeated(part: Any) -> Any:
        if isinstance(part, str):
            return _shape(part) if any(secret in part for secret in secrets) else part
        return _shape(part) if str(part) in secrets else part

    return _mapped(value, unless_repeated) if secrets else value


def _hidden(value: Any, keys: list[str], secrets: set[str]) -> Any:
    def remember(part: Any) -> None:
        if not isinstance(part, (bool, type(None))) and len(str(part)) >= 4:
            secrets.add(str(part))

    if not keys or (isinstance(value, str) and re.search(r"[{\[]", value)):
        _mapped(value, remember)
        return _shape(value)
    if isinstance(value, dict):
        return {key: _hidden(member, keys[1:], secrets) if keys[0] in ("*", key) else member
                for key, member in value.items()}
    if not isinstance(value, list):
        return value
    if keys[0] != "*" and not keys[0].isdigit():
        return [_hidden(item, keys, secrets) for item in value]
    return [_hidden(item, keys[1:], secrets) if keys[0] in ("*", str(index)) else item
            for index, item in enumerate(value)]


def _mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {key: _mapped(member, change) for key, member in value.items()}
    return [_mapped(item, change) for item in value] if isinstance(value, list) else change(value)


def _scrubbed(text: str, secrets: set[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, _shape(secret))
    return text


def _shape(value: Any) -> str:
    if isinstance(value, str):
        return value if re.fullmatch(r"‹[a-z]+( \d+)?›", value) else f"‹string {len(value)}›"
    if isinstance(value, (list, dict)):
        return f"‹{'array' if isinstance(value, list) else 'object'} {len(value)}›"
    if value is None or isinstance(value, bool):
        return "‹null›" if value is None else "‹boolean›"
    return "‹integer›" if value == int(value) else "‹number›"
