#!/bin/bash
# tests/fuzz/run.sh [SECONDS [KIND...]]: fuzzes each kind of file (wsq, an2, ...; all by default) for that long, under
# the address and undefined-behaviour sanitizers. Needs Clang. Corpora and findings stay in build-fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=${1:-600}
shift || true

cmake -S . -B build-fuzz -G Ninja -DRIDGEQ_FUZZ=ON -DRIDGEQ_BENCHMARKS=OFF -DCMAKE_BUILD_TYPE=Fuzz \
  -DCMAKE_CXX_COMPILER=clang++ \
  -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all" >/dev/null
cmake --build build-fuzz --target fuzz_seeds
build-fuzz/tests/fuzz/fuzz_seeds build-fuzz/corpus

status=0
for corpus in build-fuzz/corpus/*/*; do
  kind=${corpus##*/}
  target=fuzz_$(basename "${corpus%/*}")
  [[ $# -eq 0 || " $* " == *" $kind "* ]] || continue
  cmake --build build-fuzz --target "$target" >/dev/null
  log=build-fuzz/$kind.log
  if "build-fuzz/tests/fuzz/$target" "$corpus" -max_total_time="$seconds" -timeout=10 -artifact_prefix="build-fuzz/$kind-" 2>"$log"; then
    echo "$kind: $(tail -1 "$log")"
  else
    echo "$kind: FAILED, see $log"
    status=1
  fi
done
exit $status
