#!/bin/bash
# Times `yueqi games` on made-up games: their import, and the first page of searches that find many, few and none.
#   games-benchmark.sh [BUILD_FOLDER [GAMES [WORK_FOLDER]]]   by default build and 270000; a work folder is kept
# Build the targets yueqi and made_up_games first. Times are in seconds, and a search's is the worst of three.
set -eu
build=${1:-build}
games=${2:-270000}
work=${3:-$(mktemp -d)}
[ $# -ge 3 ] || trap 'rm -rf "$work"' EXIT
export LC_ALL=C
TIMEFORMAT='%U %S %R'

# timed RUNS COMMAND...: prints the greatest CPU time and clock time. The output is left in $work/output.
timed() {
  local runs=$1
  shift
  : >"$work/times"
  for ((; runs > 0; --runs)); do
    { time "$@" >"$work/output" 2>&3; } 3>&2 2>>"$work/times"
  done
  awk '$1 + $2 > cpu { cpu = $1 + $2 } $3 > clock { clock = $3 } END { printf "cpu %.3f  clock %.3f", cpu, clock }' \
    "$work/times"
}

search() {
  timed 3 "$build/yueqi" games search --db "$work/games.db" --limit 20 "$@"
  printf '  found %2d  search %s\n' "$(wc -l <"$work/output")" "${*:-everything}" | cut -c1-100
}

[ -f "$work/$games.pgn" ] || "$build/made_up_games" "$games" >"$work/$games.pgn"
rm -f "$work/games.db"
timed 1 "$build/yueqi" games import "$work/$games.pgn" --db "$work/games.db" |
  awk -v games="$games" '{ printf "%s  import: %d games a CPU second\n", $0, games / $2 }'
cat "$work/output"
wc -c "$work/games.db"

rare=$("$build/yueqi" games search --db "$work/games.db" --id $((games / 2)) --to moves | "$build/yueqi" convert --to fen)
search
search --moves h2e2 h9g7
search --fen "$rare"
search --player 胡荣华
search --opening 金钩炮 --result draw
search --since 1970 --until 1970-03
search --material KRP-KR
search --opening C70
# These find nothing, and so look at every game.
search --player 胡无名
search --event 全国象棋团体赛
search --fen startpos --player 胡无名
search --moves h2e2 h9g7 --event 个人赛 --red 天 --black 胡无名 --until 2030

# Sixteen names together have about 2,000 of 270,000 games.
"$build/yueqi" games alias --db "$work/games.db" 胡荣{华,天,一,荣,国,庆,文,明,志,强,大,海,东,平,永,川} >/dev/null
for form in "" --json "-o $work/report.html"; do
  # shellcheck disable=SC2086 # the words of an option
  timed 3 "$build/yueqi" games report --db "$work/games.db" --player 胡荣华 $form
  echo "  report ${form%% *}"
done
timed 1 "$build/yueqi" games duplicates --db "$work/games.db" && echo "  duplicates"
timed 1 "$build/yueqi" games verify --db "$work/games.db" && echo "  verify"
