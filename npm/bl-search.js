#!/usr/bin/env node
// Runs the program from the package for this platform, which npm installed as an optional dependency.
"use strict";

const { spawn } = require("node:child_process");
const { constants } = require("node:os");

const isWindows = process.platform === "win32";
const platformPackage = `bl-search-${isWindows ? "windows" : process.platform}-${process.arch}`;

function fail(cause) {
  console.error(`bl-search: ${cause}`);
  // What a shell gives for a command that is missing.
  process.exit(127);
}

function findProgram() {
  try {
    return require.resolve(`${platformPackage}/bin/${isWindows ? "bl.exe" : "bl"}`);
  } catch {
    return fail(
      `the package ${platformPackage} is not installed. Install again without --omit=optional. ` +
        "If there is none for this system, as on Alpine, build from source.",
    );
  }
}

const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`the program cannot be run: ${error.message}`));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));

for (const signal of ["SIGTERM", "SIGHUP"]) {
  process.on(signal, () => child.kill(signal));
}

// A terminal sends these to the program too, which gets time to end tidily before it hears of them again.
for (const signal of isWindows ? ["SIGINT", "SIGBREAK"] : ["SIGINT"]) {
  process.on(signal, () => {
    if (!isWindows) {
      setTimeout(() => child.kill(signal), process.stderr.isTTY ? 1000 : 0);
    }
  });
}
