#include "vault/book/vault.h"

#include <algorithm>
#include <fstream>
#include <memory>
#include <mutex>
#include <tuple>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/attacks.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/book/foreign_book.h"

namespace yueqi::embedded {
std::string_view default_vault();
}

namespace yueqi::vault {
namespace {

// About a millisecond of work.
constexpr std::uint64_t checked_whole_up_to = 512 << 10;
constexpr std::uint64_t foreign_head_bytes = 1 << 20;
constexpr std::size_t most_files = 64;

// Plain reads and not a mapping, since a mapped file that someone shortens would crash the engine.
class OpenFile {
 public:
  explicit OpenFile(const std::filesystem::path& path) {
    stream_.rdbuf()->pubsetbuf(nullptr, 0);
    size_ = open_to_read(stream_, path);
  }

  std::uint64_t size() const { return size_; }

  std::string read(std::uint64_t offset, std::uint64_t count) {
    const std::lock_guard lock(mutex_);
    std::string bytes(count, '\0');
    stream_.clear();
    if (!stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes))) {
      fail("the vault is damaged: it cannot be read at byte {}", offset);
    }
    return bytes;
  }

 private:
  std::mutex mutex_;
  std::ifstream stream_;
  std::uint64_t size_ = 0;
};

template <typename Action>
auto naming(const std::string& name, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    fail("{}: {}", name, sentence_of(error));
  }
}

}  // namespace

Vault::Vault(std::string name, std::uint64_t size, Source source)
    : name_(std::move(name)), size_(size), source_(std::move(source)) {
  if (!source_) return;
  header_ =
      naming(name_, [&] { return decode_header(source_(0, std::min<std::uint64_t>(size, FileHeader::size)), size); });
  preamble_ =
      naming(name_, [&] { return decode_preamble(source_(FileHeader::size, header_.preamble_bytes), header_); });
}

Vault Vault::embedded() { return from_bytes(embedded::default_vault(), "the embedded vault"); }

Vault Vault::from_bytes(std::string_view bytes, const std::string& name) {
  return {name, bytes.size(),
          [bytes](std::uint64_t offset, std::uint64_t count) { return std::string(bytes.substr(offset, count)); }};
}

std::vector<std::string> Vault::files_in(const std::string& name) {
  std::error_code ignored;
  if (name.find(';') == std::string::npos || std::filesystem::exists(to_path(name), ignored)) return {name};
  std::vector<std::string> files;
  for (const std::string_view file : split(name, ';')) {
    if (!trim(file).empty()) files.emplace_back(trim(file));
  }
  if (files.size() > most_files) fail("there are more than the limit of {} books", most_files);
  return files;
}

Vault Vault::open(const std::string& files) {
  std::vector<Vault> parts;
  for (const std::string& file : files_in(files)) parts.push_back(file.empty() ? embedded() : open_one(file));
  if (parts.size() <= 1) return parts.empty() ? embedded() : parts[0];
  Vault all(files, 0, nullptr);
  for (const Vault& part : parts) all.size_ += part.size();
  all.probe_other_ = [parts](const Position& position) {
    std::vector<VaultMove> moves;
    for (auto part = parts.begin(); part != parts.end() && moves.empty(); ++part) moves = part->probe(position);
    return moves;
  };
  return all;
}

Vault Vault::open_one(const std::string& file) {
  const auto opened = std::make_shared<OpenFile>(to_path(file));
  const auto head = [&](std::uint64_t size) { return opened->read(0, std::min(opened->size(), size)); };
  const auto foreign = naming(file, [&] {
    return is_vault_file(head(FileHeader::size)) ? nullptr : ForeignBook::open(file, head(foreign_head_bytes));
  });
  if (foreign) {
    Vault book(file, opened->size(), nullptr);
    book.probe_other_ = [foreign](const Position& position) { return foreign->probe(position); };
    return book;
  }
  Vault vault(file, opened->size(),
              [opened](std::uint64_t offset, std::uint64_t count) { return opened->read(offset, count); });
  if (vault.size() <= checked_whole_up_to)
    naming(file, [&] { check_body(opened->read(0, vault.size()), vault.header_); });
  return vault;
}

Contents Vault::block_for(const Key& key) const {
  std::optional<IndexRow> found;
  for (std::uint64_t low = 0, high = header_.blocks; low < high;) {
    const std::uint64_t middle = low + (high - low) / 2;
    const IndexRow row =
        decode_index_row(source_(header_.index_offset() + middle * IndexRow::size, IndexRow::size), header_);
    if (row.first <= key) {
      found = row;
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  Contents block = preamble_;
  if (found) decode_block(source_(header_.blocks_offset() + found->offset, found->bytes), *found, header_, block);
  return block;
}

std::vector<VaultMove> known_moves(const Contents& contents, const Position& position) {
  const Orientation orientation(position);
  const Marks::Mark mover = Marks::of(position.side_to_move());
  std::vector<VaultMove> moves;
  for (const Entry& entry : contents.entries_of(orientation.key())) {
    if (!on_board(entry.move.from()) || !on_board(entry.move.to())) continue;
    const Move move = orientation.from_stored(entry.move);
    if (!is_legal(position, move)) continue;
    const bool has_twin = orientation.is_symmetric() && mirrored(move) != move;
    moves.push_back({.move = has_twin && entry.as_twin ? mirrored(move) : move,
                     .counts = entry.counts,
                     .has_twin = has_twin,
                     .marks = entry.marks,
                     .is_repertoire = entry.marks.has_any(mover),
                     .is_opponents = contents.repertoire.bits != 0 && !contents.repertoire.has_any(mover),
                     .finding = entry.finding,
                     .engine = std::string(contents.engine_of(entry.finding)),
                     .note = std::string(contents.note_of(entry))});
    if (!has_twin) continue;
    VaultMove twin = moves.back();
    twin.move = mirrored(twin.move);
    twin.is_twin = true;
    moves.push_back(std::move(twin));
  }
  std::ranges::stable_sort(moves, std::greater{}, [](const VaultMove& known) {
    return std::tuple(known.is_repertoire, known.marks.has_any(Marks::main), known.counts.frequency(),
                      known.finding.eval, known.finding.total);
  });
  return moves;
}

std::vector<VaultMove> Vault::probe(const Position& position) const {
  if (!is_native()) return probe_other_(position);
  return known_moves(naming(name_, [&] { return block_for(Orientation(position).key()); }), position);
}

Contents Vault::contents() const {
  if (!is_native()) fail("{}: this is not a vault file; `yueqi vault build` makes one from it", name_);
  return naming(name_, [&] { return decode_vault(source_(0, size())); });
}

std::vector<std::string> probe_lines(const Vault& vault, const Position& position) {
  std::vector<std::string> lines;
  for (const VaultMove& known : vault.probe(position)) {
    lines.push_back(
        formatted("vault {} {}{}", to_text(known.move), counts_text(known.counts), eval_text(known.finding)));
  }
  return lines;
}

}  // namespace yueqi::vault
