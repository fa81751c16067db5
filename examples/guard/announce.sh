#!/bin/sh
# Stands for a mailing. With CRASH set, it dies just after the mail has gone out.
echo "New prices, to $1" >> outbox.txt
if [ -n "$CRASH" ]; then kill -9 $$; fi
