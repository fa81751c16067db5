import json
import sys

print(json.dumps({"receipt": f"paid {json.load(sys.stdin)}"}))
