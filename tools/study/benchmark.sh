#!/bin/sh
# How often a study, and one search of about as many nodes in all, choose the move of a search ten times as long.
set -eu
if [ $# -ne 4 ]; then
  echo "usage: $0 YUEQI POSITIONS NODES NODES_OF_ONE_SEARCH" >&2
  exit 2
fi
yueqi=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# best_move NODES HASH LINE
best_move() {
  "$yueqi" analyse --moves "$3" --nodes "$1" --hash "$2" --json | sed 's/.*"bestmove":"\([^"]*\)".*/\1/'
}

grep -v '^#' "$(dirname "$0")/benchmark_lines.txt" | while read -r line; do
  rm -f "$work/vault"
  "$yueqi" --lang en vault study "$work/vault" --moves "$line" --positions "$2" --nodes "$3" --jobs 1 >"$work/said"
  nodes=$(awk '/^searched/ { print $5 }' "$work/said")
  echo "$nodes $(awk '/^main line/ { print $4 }' "$work/said") $(best_move "$4" 16 "$line") $(best_move $((10 * $4)) 64 "$line")"
done | awk '{ print; nodes += $1; study += $2 == $4; single += $3 == $4 }
  END { printf "%d positions, %d nodes each: the study agrees in %d, one search in %d\n", NR, nodes / NR, study, single }'
