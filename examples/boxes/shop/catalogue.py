import json
import sys

print({"atlas": 2900, "poems": 1200}[json.load(sys.stdin)])
