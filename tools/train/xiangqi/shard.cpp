#include "tools/train/xiangqi/shard.h"

#include <algorithm>
#include <sstream>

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

std::uint32_t take_shard_version(ByteReader& reader) {
  return reader.expect_header(shard_magic, format_version, "xiangqi self-play shard");
}

bool ends_within_next_game(ByteReader reader) {
  if (reader.remaining() < 4) return true;
  const auto size = reader.number<std::uint32_t>();
  return size <= largest_game && size + 4 > reader.remaining();
}

std::string_view take_game(ByteReader& reader, std::uint64_t bytes_before = 0) {
  const std::uint64_t start = bytes_before + reader.offset();
  const std::string_view body = reader.take(reader.number<std::uint32_t>());
  if (reader.number<std::uint32_t>() != static_cast<std::uint32_t>(checksum(body))) {
    fail("damaged: wrong checksum for the bytes from {}", start);
  }
  return body;
}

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

std::uint64_t size_of_shard(const fs::path& file) {
  std::error_code error_code;
  const std::uint64_t size = fs::file_size(file, error_code);
  if (error_code) fail("cannot read {}: {}", path_text(file), error_code.message());
  if (size > largest_shard) fail("{} has {} bytes, over the limit of {}", path_text(file), size, largest_shard);
  return size;
}

}  // namespace

ShardReader::ShardReader(const fs::path& file)
    : ShardReader(path_text(file), std::make_unique<std::ifstream>(file, std::ios::binary), size_of_shard(file)) {}

ShardReader::ShardReader(std::string name, std::unique_ptr<std::istream> stream, std::uint64_t size)
    : name_(std::move(name)), stream_(std::move(stream)), size_(size) {
  try {
    const std::string header = take(8);
    ByteReader reader(header);
    take_shard_version(reader);
  } catch (const Error& error) {
    fail("{}: {}", name_, error.what());
  }
}

std::string ShardReader::take(std::size_t count) {
  std::string bytes(std::min<std::uint64_t>(count, size_ - offset_), '\0');
  if (!stream_->read(bytes.data(), std::ssize(bytes))) fail("cannot read the bytes from {}", offset_);
  offset_ += bytes.size();
  return bytes;
}

std::optional<PlayedGame> ShardReader::next() {
  if (offset_ == size_) return std::nullopt;
  try {
    ++games_;
    const std::uint64_t start = offset_;
    std::string record = take(4);
    const std::uint32_t size = record.size() == 4 ? ByteReader(record).number<std::uint32_t>() : 0;
    if (size > largest_game) fail("damaged: the game at byte {} claims {} bytes", start, size);
    record += take(size + 4);
    if (record.size() < size + 8)
      fail("truncated: {} bytes needed at byte {}, {} left", size + 8, start, record.size());
    ByteReader reader(record);
    return parse_game(take_game(reader, start));
  } catch (const Error& error) {
    fail("{}: game {}: {}", name_, games_, error.what());
  }
}

void ShardReader::seek(std::uint64_t offset) {
  offset_ = std::min(offset, size_);
  stream_->seekg(static_cast<std::streamoff>(offset_));
}

void parse_shard(std::string_view bytes, const GameVisitor& visit) {
  ShardReader reader("shard", std::make_unique<std::istringstream>(std::string(bytes)), bytes.size());
  while (const auto game = reader.next()) visit(*game);
}

void read_shard(const fs::path& file, const GameVisitor& visit) {
  for (ShardReader reader(file); const auto game = reader.next();) visit(*game);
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
  if (!fs::exists(file_)) {
    std::string header(shard_magic);
    append_number(header, format_version);
    write_file_atomically(file_, header);
  }
  const std::string bytes = read_file(file_, largest_shard);
  try {
    ByteReader reader(bytes);
    takes_strays_ = take_shard_version(reader) >= 2;
    for (; !ends_within_next_game(reader); ++games_) take_game(reader);
    size_ = reader.offset();
  } catch (const Error& error) {
    fail("{}: {}", path_text(file_), error.what());
  }
  if (size_ < bytes.size()) fs::resize_file(file_, size_);
  stream_.open(file_, std::ios::binary | std::ios::app);
  if (!stream_) fail("cannot append to {}", path_text(file_));
}

void ShardWriter::append(const PlayedGame& game) {
  std::string body;
  append_number<std::uint8_t>(body, game.fen.size());
  body += game.fen;
  append_number<std::uint8_t>(body, game.red_half_points);
  for (const PlayedGame::Ply& ply : game.plies) {
    if (ply.score == PlayedGame::Ply::stray && !takes_strays_)
      fail("{} is of format 1, which cannot hold stray moves: start another shard", path_text(file_));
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
