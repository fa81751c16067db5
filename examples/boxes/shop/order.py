import json
import sys

from boxes import call

order = json.load(sys.stdin)
cents = call("bill", {"books": order["books"], "voucher": order["voucher"]})
print(json.dumps(call("bank", cents)))
