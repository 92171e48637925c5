#include "vault/book/vault.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <mutex>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/xiangqi/board/attacks.h"
#include "engine/xiangqi/board/move_text.h"

namespace yueqi::embedded {
std::string_view default_vault();
}

namespace yueqi::vault {
namespace {

// About a millisecond of work.
constexpr std::uint64_t checked_whole_up_to = 512 << 10;

// Plain reads and not a mapping, since a mapped file that someone shortens would crash the engine.
class OpenFile {
 public:
  explicit OpenFile(const std::filesystem::path& path) {
    std::error_code error;
    const bool is_regular = std::filesystem::is_regular_file(path, error);
    if (!is_regular) fail("cannot read {}: {}", path_text(path), error ? error.message() : "it is not a regular file");
    stream_.rdbuf()->pubsetbuf(nullptr, 0);
    stream_.open(path, std::ios::binary | std::ios::ate);
    if (!stream_) fail("cannot read {}: {}", path_text(path), std::generic_category().message(errno));
    size_ = stream_.tellg();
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
    fail("{}: {}", name, error.what());
  }
}

}  // namespace

Vault::Vault(std::string name, std::uint64_t size, Source source) : name_(std::move(name)), source_(std::move(source)) {
  header_ =
      naming(name_, [&] { return decode_header(source_(0, std::min<std::uint64_t>(size, FileHeader::size)), size); });
}

Vault Vault::embedded() { return from_bytes(embedded::default_vault(), "the embedded vault"); }

Vault Vault::from_bytes(std::string_view bytes, const std::string& name) {
  return {name, bytes.size(),
          [bytes](std::uint64_t offset, std::uint64_t count) { return std::string(bytes.substr(offset, count)); }};
}

Vault Vault::open(const std::string& file) {
  if (file.empty()) return embedded();
  const auto opened = std::make_shared<OpenFile>(to_path(file));
  Vault vault(file, opened->size(),
              [opened](std::uint64_t offset, std::uint64_t count) { return opened->read(offset, count); });
  if (vault.size() <= checked_whole_up_to)
    naming(file, [&] { check_body(opened->read(0, vault.size()), vault.header_); });
  return vault;
}

std::vector<Entry> Vault::block_for(const Key& key) const {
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
  std::vector<Entry> entries;
  if (found) decode_block(source_(header_.blocks_offset() + found->offset, found->bytes), *found, entries);
  return entries;
}

std::vector<VaultMove> Vault::probe(const Position& position) const {
  const Orientation orientation(position);
  std::vector<VaultMove> moves;
  for (const Entry& entry : naming(name_, [&] { return block_for(orientation.key()); })) {
    if (entry.key != orientation.key() || !on_board(entry.move.from()) || !on_board(entry.move.to())) continue;
    const Move move = orientation.from_stored(entry.move);
    if (!is_legal(position, move)) continue;
    const bool has_twin = orientation.is_symmetric() && mirrored(move) != move;
    moves.push_back({move, entry.counts, has_twin});
    if (has_twin) moves.push_back({mirrored(move), entry.counts, true});
  }
  std::ranges::stable_sort(moves, std::greater{}, [](const VaultMove& known) { return known.counts.frequency(); });
  return moves;
}

Contents Vault::contents() const {
  return naming(name_, [&] { return decode_vault(source_(0, size())); });
}

std::vector<std::string> probe_lines(const Vault& vault, const Position& position) {
  std::vector<std::string> lines;
  for (const VaultMove& known : vault.probe(position)) {
    lines.push_back(formatted("vault {} {}", to_text(known.move), counts_text(known.counts)));
  }
  return lines;
}

}  // namespace yueqi::vault
