#include "tools/collection/vault_edit.h"

#include <algorithm>
#include <ostream>

#include "engine/base/standard_streams.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/collection/vault_file.h"
#include "tools/console/language.h"
#include "vault/book/build/repertoire.h"
#include "vault/book/study/backup.h"
#include "vault/records/encoding.h"

namespace yueqi::vault {
namespace {

// A note alone changes nothing in how a known move is played.
void change_entry(Contents& contents, Entry& entry, const MoveEdit& edit, Side mover, bool is_new) {
  if (edit.note) {
    if (!is_utf8(*edit.note)) fail("the note is not in UTF-8");
    contents.remove_note(entry);
    contents.add_note(entry, *edit.note);
    const bool is_bare = entry.counts.frequency() == 0 && entry.marks.bits == 0 && !entry.finding.has_eval();
    if (!edit.weight && !is_new && !is_bare) return;
  }
  if (contents.repertoire.bits != 0) entry.marks.bits |= repertoire_marks(contents.repertoire, mover).bits;
  const bool needs_weight = contents.repertoire.bits == 0 && entry.counts.frequency() == 0;
  entry.counts.weight = edit.weight.value_or(needs_weight ? 1 : entry.counts.weight);
  entry.marks.bits = edit.weight == 0U ? entry.marks.bits | Marks::barred : entry.marks.bits & ~Marks::barred;
}

}  // namespace

void edit_move(const MoveEdit& edit, std::ostream& stream) {
  const Position position = edit.line.read(Notation::iccs).final_game().position();
  const Move move = read_move(position, edit.move);
  const VaultFile file(edit.file);
  Contents contents = file.load();
  const Entry given = make_entry(position, move);
  auto entry = std::ranges::lower_bound(contents.entries, given, comes_before);
  const bool is_new = entry == contents.entries.end() || comes_before(given, *entry);
  if (edit.remove) {
    if (is_new) fail("{} has no move {} in that position", edit.file, to_text(move));
    contents.entries.erase(entry);
  } else {
    if (is_new) entry = contents.entries.insert(entry, given);
    if (edit.weight != 0U && (edit.weight || !edit.note) && entry->as_twin != given.as_twin) {
      entry->as_twin = given.as_twin;
      entry->twin_games = entry->counts.games - entry->twin_games;
    }
    change_entry(contents, *entry, edit, position.side_to_move(), is_new);
  }
  back_up(contents);
  file.save(contents);
  stream << with_controls_spelt(edit.remove ? tr("removed {} from {}", to_text(move), edit.file)
                                : is_new    ? tr("added {} to {}", to_text(move), edit.file)
                                            : tr("changed {} in {}", to_text(move), edit.file))
         << '\n';
}

}  // namespace yueqi::vault
