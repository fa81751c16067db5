import json
import sys

from boxes import call

basket = json.load(sys.stdin)
cents = sum(call("catalogue", book) for book in basket["books"])
print(call("voucher", {"cents": cents, "voucher": basket["voucher"]})["due"])
