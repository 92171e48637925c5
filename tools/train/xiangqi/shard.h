// Self-play games on disk. A shard is "YQSP", a u32 version, and then games, each of them:
//   u32 size | u8 FEN length, FEN, u8 result, (u16 move, i16 score) per ply | u32 checksum of the middle part
// all little-endian. Whole games keep the history that relabelling needs, at four bytes a position.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/bytes.h"
#include "engine/xiangqi/board/types.h"

namespace yueqi::training {

struct PlayedGame {
  struct Ply {
    // In place of a score, from version 2 on: the move was chosen at random, so what follows says nothing of what went
    // before.
    static constexpr std::int16_t stray = INT16_MIN;

    xiangqi::Move move;
    std::int16_t score;  // for the side that moves
    bool operator==(const Ply&) const = default;
  };

  std::string fen;
  int red_half_points = 1;  // 2 if Red won, 0 if Black did
  std::vector<Ply> plies;

  // Tells one set of games from another, so that a run resumes only on its own.
  std::uint64_t fingerprint() const { return checksum(fen) + plies.size(); }
  bool operator==(const PlayedGame&) const = default;
};

using GameVisitor = std::function<void(const PlayedGame&)>;

constexpr std::uint64_t largest_shard = std::uint64_t{2} << 30;

// Throws Error, naming the game and the byte, for a truncated or damaged shard or an illegal move.
void parse_shard(std::string_view bytes, const GameVisitor& visit);
void read_shard(const std::filesystem::path& file, const GameVisitor& visit);

// The given files, and the *.yqsp files in and below the given folders, in a fixed order. Throws Error if there is
// none.
std::vector<std::filesystem::path> find_shards(const std::vector<std::string>& paths);

// Reads a shard's games one by one, with the same errors.
class ShardReader {
 public:
  explicit ShardReader(const std::filesystem::path& file);
  // `name` is for errors.
  ShardReader(std::string name, std::unique_ptr<std::istream> stream, std::uint64_t size);

  // None at the end.
  std::optional<PlayedGame> next();
  // The byte at which the next game starts.
  std::uint64_t offset() const { return offset_; }
  void seek(std::uint64_t offset);

 private:
  std::string take(std::size_t count);

  std::string name_;
  std::unique_ptr<std::istream> stream_;
  std::uint64_t size_;
  std::uint64_t offset_ = 0;
  std::uint64_t games_ = 0;
};

// Appends to a shard, with one write per game.
class ShardWriter {
 public:
  // Creates the file or goes on after its last whole game; half a game that a kill left at the end is cut off.
  explicit ShardWriter(std::filesystem::path file);

  void append(const PlayedGame& game);
  std::uint64_t games() const { return games_; }

 private:
  std::filesystem::path file_;
  std::ofstream stream_;
  std::uint64_t games_ = 0;
  std::uint64_t size_ = 0;
  bool takes_strays_ = false;
};

}  // namespace yueqi::training
