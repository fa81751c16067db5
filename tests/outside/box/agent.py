"""An agent on Python's OpenTelemetry SDK alone. The argument is a plot."""

import contextlib
import json
import sys

import tracing
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace.export import SimpleSpanProcessor, SpanExporter


class ProtobufFile(SpanExporter):
    """Writes the bytes that the OTLP exporters send."""

    def export(self, spans):
        with open("trace.pb", "ab") as file:
            file.write(encode_spans(spans).SerializeToString())


tracing.provider.add_span_processor(SimpleSpanProcessor(ProtobufFile()))
tracer = trace.get_tracer("shop")
plot = sys.argv[1]
DOWN = ConnectionError("the price list is down")
prices = {"retry": [DOWN, {"cents": 1840}], "throws": [DOWN], "bad-output": [{"cents": "N/A"}]}
turns = [("getPrice", each) for each in prices.get(plot, [{"cents": 1840}])]

with tracer.start_as_current_span("invoke_agent quoter"):
    for number, (tool, result) in enumerate([*turns, ("sendEmail", {"sent": True})], 1):
        attributes = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": tool,
                      "gen_ai.tool.call.arguments": json.dumps({"sku": "A1"})}
        with (tracer.start_as_current_span(f"step-{number}"), contextlib.suppress(ConnectionError),
              tracer.start_as_current_span("execute_tool", attributes=attributes) as span):
            if result is DOWN:
                raise DOWN
            span.set_attribute("gen_ai.tool.call.result", json.dumps(result))
