#!/usr/bin/env bash
# Builds bl for Windows, and runs the command's tests under Wine. Arguments go to the tests, as in: test-on-wine.sh batch
# It needs Debian's gcc-mingw-w64-x86-64, wine, wine64, iproute2 and python3, and `rustup target add x86_64-pc-windows-gnu`.
# Where that target cannot be added, RUST_LIBRARY names the `library` folder of the compiler's rust-src.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo=(cargo test --locked --target x86_64-pc-windows-gnu -p bl-cli --test cli)
if [ -n "${RUST_LIBRARY:-}" ]; then
  export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$RUST_LIBRARY
  cargo+=("-Zbuild-std=std,panic_abort")
fi
"${cargo[@]}" --no-run

export WINEPREFIX=$PWD/target/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' LC_ALL=C.UTF-8
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine

prepare_wine() {
  wineboot --init
  # Rust's standard library takes random bytes from a DLL that Wine 8 lacks.
  local dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [ -e "$dll" ] || x86_64-w64-mingw32-gcc -shared -x c - -o "$dll" -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(void *, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) { return SystemFunction036(bytes, count); }
C
}
export -f prepare_wine

# In a network with loopback alone, so that nothing of Wine's can reach another host.
# shellcheck disable=SC2016
unshare --map-root-user --net bash -ec '
  ip link set lo up
  trap "wineserver --kill" EXIT
  prepare_wine
  "$@"
  python3 scripts/wine_console.py "${CARGO_TARGET_DIR:-target}/x86_64-pc-windows-gnu/debug/bl.exe"
' wine-tests "${cargo[@]}" --offline -- "$@"
