#include "engine/xiangqi/board/tables.h"

#include "engine/base/random.h"

namespace yueqi::xiangqi {
namespace {

constexpr std::array<int, 4> diagonal_steps{-17, -15, 15, 17};

constexpr void add_step(Steps& steps, Square to, Square leg = Square::none) {
  if (on_board(to)) steps.list[steps.count++] = {to, leg};
}

constexpr void add_steps_from(Tables& all, Square from) {
  const Side half = on_own_half(Side::red, from) ? Side::red : Side::black;
  for (const int step : Rays::steps) {
    if (in_palace(half, from + step)) add_step(all.king[index(from)], from + step);
    const int aside = step == 1 || step == -1 ? 16 : 1;
    for (const int jump : {2 * step - aside, 2 * step + aside}) {
      add_step(all.knight[index(from)], from + jump, from + step);
      all.knight_leg[256 + jump] = static_cast<std::int8_t>(step);
    }
  }
  for (const int step : diagonal_steps) {
    if (in_palace(half, from + step)) add_step(all.advisor[index(from)], from + step);
    if (on_own_half(half, from + 2 * step)) add_step(all.bishop[index(from)], from + 2 * step, from + step);
  }
  for (const Side side : both_sides) {
    Steps& steps = all.pawn[index(side)][index(from)];
    add_step(steps, from + forward(side));
    if (on_own_half(side, from)) continue;
    add_step(steps, from + -1);
    add_step(steps, from + 1);
  }
}

constexpr LineHits scan_line(int origin, unsigned occupied, int length, int stride) {
  LineHits hits{};
  for (const int way : {0, 1}) {
    const int step = 2 * way - 1;
    int at = origin + step;
    while (at >= 0 && at < length && (occupied >> at & 1) == 0) at += step;
    hits.first[way] = static_cast<std::uint8_t>((at - origin) * stride);
    if (at >= 0 && at < length) at += step;
    while (at >= 0 && at < length && (occupied >> at & 1) == 0) at += step;
    hits.second[way] = static_cast<std::uint8_t>((at - origin) * stride);
  }
  return hits;
}

constexpr void number_placements(Tables& all) {
  std::uint16_t next = 0;
  for (int type = 0; type < type_count; ++type) {
    all.placements[type].fill(placement_count);
    for (int point = 0; point < point_count; ++point) {
      if (may_stand_on(static_cast<Side>(type / kind_count), static_cast<Kind>(type % kind_count), square_at(point))) {
        all.placements[type][index(square_at(point))] = next++;
      }
    }
  }
}

constexpr Tables make_tables() {
  Tables all{};
  number_placements(all);
  for (int point = 0; point < point_count; ++point) add_steps_from(all, square_at(point));
  for (int file = 0; file < file_count; ++file) {
    for (unsigned bits = 0; bits < 1U << file_count; ++bits) all.along_rank[file][bits] = scan_line(file, bits, 9, 1);
  }
  for (int row = 0; row < rank_count; ++row) {
    for (unsigned bits = 0; bits < 1U << rank_count; ++bits) all.along_file[row][bits] = scan_line(row, bits, 10, 16);
  }
  for (int way = 0; way < 4; ++way) {
    for (int distance = 1; distance < rank_count; ++distance)
      all.bearings[256 + Rays::steps[way] * distance] = 1 << way;
    const int leg = diagonal_steps[way];
    const int vertical = leg < 0 ? -16 : 16;
    all.bearings[256 + leg] = 0x10 << way;
    all.bearings[256 + leg + vertical] = all.bearings[256 + 2 * leg - vertical] = 0x100 << way;
  }
  Random random(0x7975657169);
  for (auto& type : all.keys) {
    for (int point = 0; point < point_count; ++point) type[index(square_at(point))] = random.next();
  }
  all.black_key = random.next();
  return all;
}

}  // namespace

constinit const Tables tables = make_tables();

}  // namespace yueqi::xiangqi
