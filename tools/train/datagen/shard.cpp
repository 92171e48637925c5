#include "tools/train/datagen/shard.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/xiangqi/board/attacks.h"
#include "engine/xiangqi/board/fen.h"

namespace yueqi::training {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view shard_magic = "YQSP";
constexpr std::uint32_t format_version = 2;
constexpr std::uint32_t largest_game = 1 << 16;

}  // namespace

PlayedGame parse_game(std::string_view body) {
  ByteReader reader(body);
  PlayedGame game;
  game.fen = reader.take(reader.number<std::uint8_t>());
  game.red_half_points = reader.number<std::uint8_t>();
  if (game.red_half_points > 2) fail("the result is not 0, 1 or 2");
  xiangqi::Position position = xiangqi::parse_fen(game.fen).position;
  game.plies.reserve(reader.remaining() / 4);
  while (reader.remaining() > 0) {
    const auto move = xiangqi::Move::from_code(reader.number<std::uint16_t>());
    if (!is_legal(position, move)) fail("ply {} is illegal", game.plies.size() + 1);
    position.make(move);
    game.plies.push_back({move, reader.number<std::int16_t>()});
  }
  return game;
}

ShardReader::ShardReader(const fs::path& file)
    : name_(path_text(file)), size_(open_to_read(stream_, file, largest_shard)) {
  const std::string header = take(std::min(size_, offset_));
  try {
    ByteReader(header).expect_header(shard_magic, format_version, "xiangqi self-play shard");
  } catch (const Error& error) {
    fail("{}: {}", name_, sentence_of(error));
  }
}

std::string ShardReader::take(std::size_t count) {
  std::string bytes(count, '\0');
  if (!stream_.read(bytes.data(), std::ssize(bytes))) fail("{}: cannot read the bytes from {}", name_, offset_);
  return bytes;
}

bool ShardReader::skip() {
  if (size_ - offset_ < 4) return false;
  const auto size = ByteReader(take(4)).number<std::uint32_t>();
  if (size <= largest_game && size + 8 > size_ - offset_) return false;
  ++games_;
  if (size > largest_game) fail("{}: game {}: damaged: at byte {} it claims {} bytes", name_, games_, offset_, size);
  body_ = take(size);
  if (ByteReader(take(4)).number<std::uint32_t>() != static_cast<std::uint32_t>(checksum(body_)))
    fail("{}: game {}: damaged: wrong checksum for the bytes from {}", name_, games_, offset_);
  offset_ += size + 8;
  return true;
}

std::optional<PlayedGame> ShardReader::next() {
  if (offset_ == size_) return std::nullopt;
  if (!skip()) fail("{}: game {}: truncated: it starts at byte {} of {}", name_, games_ + 1, offset_, size_);
  try {
    return parse_game(body_);
  } catch (const Error& error) {
    fail("{}: game {}: {}", name_, games_, sentence_of(error));
  }
}

std::vector<fs::path> find_shards(const std::vector<std::string>& paths) {
  std::vector<fs::path> files;
  for (const std::string& text : paths) {
    const fs::path path = to_path(text);
    if (!fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    for (const auto& entry : fs::recursive_directory_iterator(path)) {
      if (entry.path().extension() == ".yqsp") files.push_back(entry.path());
    }
  }
  if (files.empty()) fail("no self-play shard (*.yqsp) was found");
  std::ranges::sort(files);
  return files;
}

ShardWriter::ShardWriter(fs::path file) : file_(std::move(file)) {
  std::string header(shard_magic);
  append_number(header, format_version);
  if (!fs::exists(file_)) write_file_atomically(file_, header);
  ShardReader reader(file_);
  while (reader.skip()) ++games_;
  fs::resize_file(file_, size_ = reader.offset());
  // The games of version 1 are those of the newest too.
  stream_.open(file_, std::ios::binary | std::ios::in | std::ios::out);
  if (!stream_.write(header.data(), std::ssize(header)).seekp(0, std::ios::end).flush())
    fail("cannot append to {}", path_text(file_));
}

void ShardWriter::append(const PlayedGame& game) {
  std::string body;
  append_number<std::uint8_t>(body, game.fen.size());
  body += game.fen;
  append_number<std::uint8_t>(body, game.red_half_points);
  for (const PlayedGame::Ply& ply : game.plies) {
    append_number(body, ply.move.code());
    append_number(body, ply.score);
  }
  std::string record;
  append_number<std::uint32_t>(record, body.size());
  record += body;
  append_number(record, static_cast<std::uint32_t>(checksum(body)));

  size_ += record.size();
  if (size_ > largest_shard) fail("{} is full at {} bytes: start another shard", path_text(file_), largest_shard);
  if (!stream_.write(record.data(), std::ssize(record)).flush()) fail("cannot append to {}", path_text(file_));
  ++games_;
}

}  // namespace yueqi::training
