name: Live sources

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  doctor:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --bin bl
      # The job has no key, so only the keyless sources are ready.
      - run: target/debug/bl doctor --json --record replies | tee doctor.json
      # Blocks and rate limits are usual from a data centre. These mean that an adapter no longer fits its service.
      - run: |
          jq -e '[.sources[]
            | select((.outcome | IN("bad_response", "http_error", "remote_error", "auth"))
                or any(.warnings[]; .code == "layout_inferred"))
            | .name] | debug | length == 0' doctor.json
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: replies
          path: |
            doctor.json
            replies
