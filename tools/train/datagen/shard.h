// Self-play games on disk. A shard is "YQSP", a u32 version, and then games, each of them:
//   u32 size | u8 FEN length, FEN, u8 result, (u16 move, i16 score) per ply | u32 checksum of the middle part
// all little-endian. Whole games keep the history that relabelling needs, at four bytes a position.
#pragma once

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/bytes.h"
#include "engine/xiangqi/board/types.h"

namespace yueqi::training {

inline float sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

// The scale that the embedded network's scores have in self-play. Training keeps to it, so that the search's margins
// still fit the next network.
constexpr float result_scale = 220;
inline float expected_result(float score) { return sigmoid(score / result_scale); }

struct PlayedGame {
  struct Ply {
    // In place of a score, from version 2 on: no search chose the move, so what follows says nothing of what went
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

constexpr std::uint64_t largest_shard = std::uint64_t{2} << 30;

// From the middle part of a game. Throws Error.
PlayedGame parse_game(std::string_view body);

// The given files, and the *.yqsp files in and below the given folders, in a fixed order. Throws Error if there is
// none.
std::vector<std::filesystem::path> find_shards(const std::vector<std::string>& paths);

// Reads a shard's games one by one. Throws Error, naming the game and the byte, for a truncated or damaged shard or an
// illegal move.
class ShardReader {
 public:
  explicit ShardReader(const std::filesystem::path& file);

  // None at the end.
  std::optional<PlayedGame> next();
  // Checks only the checksum. Returns false, and stays there, at the end or before half a game.
  bool skip();
  // The byte at which the next game starts.
  std::uint64_t offset() const { return offset_; }
  void seek(std::uint64_t offset) { stream_.seekg(static_cast<std::streamoff>(offset_ = std::min(offset, size_))); }

 private:
  std::string take(std::size_t count);

  std::string name_;
  std::ifstream stream_;
  std::uint64_t size_ = 0;
  std::uint64_t offset_ = 8;
  std::uint64_t games_ = 0;
  std::string body_;  // of the last game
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
  std::fstream stream_;
  std::uint64_t games_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace yueqi::training
