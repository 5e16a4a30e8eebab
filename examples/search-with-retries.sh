#!/bin/sh
# Searches for $1. Tries again only after a failure that may pass, and keeps bl's report and exit code.
for pause in 1 4 none; do
  report=$(bl-search search web -q "$1" --format brief --exit-codes default)
  code=$?
  case $code in
    2|3|6) [ "$pause" = none ] || sleep "$pause" ;;
    *) break ;;
  esac
done
printf '%s\n' "$report"
exit "$code"
