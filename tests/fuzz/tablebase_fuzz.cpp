#include "engine/xiangqi/tablebase/block_cache.h"
#include "tests/fuzz/target.h"

namespace {

void read_some_rows(const yueqi::xiangqi::tablebase::Table& table) {
  using namespace yueqi::xiangqi::tablebase;
  const BlockCache cache(0);
  const Layout& layout = table.layout();
  std::vector<Code> codes(layout.width());
  for (const std::uint64_t row : {std::uint64_t{0}, layout.rows() / 2, layout.rows() - 1}) {
    for (const Metric metric : {Metric::mate, Metric::conversion}) {
      for (const auto side : yueqi::xiangqi::both_sides) {
        const bool read = cache.read(table, metric, side, {row, 0, false}, codes);
        yueqi::fuzz::require(read || table.is_damaged(), "a block that cannot be read marks its table");
      }
    }
  }
  table.is_whole();
}

}  // namespace

// The input is a file with its header's checksum put right, and then also each block of a small table.
FUZZ_TARGET(tablebase_file) {
  using namespace yueqi::xiangqi::tablebase;
  yueqi::fuzz::accepts([](std::string_view bytes) { read_some_rows(Table(bytes)); }, input);
  if (input.size() < header_size) yueqi::fail("too short");
  const std::string rest(input.substr(header_size));
  const std::string small = table_bytes({Material::parse("KP-K")}, std::vector(4, rest));
  read_some_rows(Table(small));

  const std::string sealed = yueqi::fuzz::with_checksum(input.substr(0, header_size - sizeof(std::uint64_t))) + rest;
  read_some_rows(Table(sealed));
}
