"""For each line of JSON on standard input, prints 1 if it fits the schema file and 0 if not."""

import json
import sys
from pathlib import Path

import jsonschema

schema = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
dialect = jsonschema.validators.validator_for(schema)
dialect.check_schema(schema)
validator = dialect(schema)
for line in sys.stdin.buffer:
    print(int(validator.is_valid(json.loads(line))), end="")
