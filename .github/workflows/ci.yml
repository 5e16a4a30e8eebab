name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      # .ci/run installs Debian 12's searx and chromium.
      image: rust:1.95-bookworm
      # Tests make user, network and mount namespaces, which Docker's default profiles forbid, as Ubuntu's kernel does
      # without SYS_ADMIN. The init process reaps the browsers that tests kill.
      options: --init --cap-add SYS_ADMIN --security-opt seccomp=unconfined --security-opt apparmor=unconfined
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup component add clippy rustfmt
      - run: apt-get update -q && apt-get install -qy --no-install-recommends python3-venv
      - run: .ci/run
