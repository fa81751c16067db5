import json
import sys

request = json.load(sys.stdin)
worth = {"GIFT10": 1000, "GIFT50": 5000}.get(request["voucher"], 0)
print(json.dumps({"due": request["cents"] - worth}))
