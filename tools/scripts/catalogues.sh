#!/bin/sh
# Compares the catalogues with the code, using gettext's tools. A catalogue's "# Sources:" lines name the folders and
# files that it answers for. Prints, as entries to paste, their sentences that no catalogue of the language translates,
# and then the entries that no code uses. Arguments name the catalogues to check; without any, all are.
set -eu
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C.UTF-8
status=0

# extract OUTPUT PATH...
extract() {
  output=$1
  shift
  find "$@" -name '*.cpp' -o -name '*.h' | sort | xgettext --files-from=- --output="$output" --force-po --c++ \
    --from-code=UTF-8 --add-location=file --keyword= --keyword=fail --keyword=sentence --keyword=plural:3 --keyword=marked \
    --keyword=tr --keyword=tr_error
  sed -i.old -e '/^#,/d' -e 's/charset=CHARSET/charset=UTF-8/' "$output"
}

# report TITLE ENTRIES OTHERS: prints the ENTRIES that are not among the OTHERS.
report() {
  msgcomm --unique --no-wrap "$2" "$3" "$3.copy" | sed "1,/^$/d" >"$work/found"
  [ -s "$work/found" ] || return 0
  printf '# %s\n' "$1"
  cat "$work/found"
  echo
  status=1
}

extract "$work/used" engine protocol vault tools
cp "$work/used" "$work/used.copy"
for folder in engine/base/catalogues/*/; do
  msgcat --use-first "$folder"*.po | msgattrib --translated --no-fuzzy --force-po >"$work/translated"
  cp "$work/translated" "$work/translated.copy"
  for catalogue in "$folder"*.po; do
    name=$(basename "$catalogue" .po)
    case " ${*:-$name} " in *" $name "*) ;; *) continue ;; esac
    msgfmt --output-file="$work/compiled" "$catalogue"
    sources=$(sed -n 's/^# Sources://p' "$catalogue")
    if [ -n "$sources" ]; then
      # shellcheck disable=SC2086 # one word per path
      [ -f "$work/$name.pot" ] || extract "$work/$name.pot" $sources
      report "Missing from $catalogue" "$work/$name.pot" "$work/translated"
    fi
    report "Stale in $catalogue" "$catalogue" "$work/used"
  done
done
exit $status
