#!/bin/sh
# Orders two books with the voucher that is named.
printf '{"books": ["atlas", "poems"], "voucher": "%s", "email": "reader@example.com"}' "$1" |
  babelci box exec order --subject reader-7 -- python3 -B shop/order.py
