#include <doctest/doctest.h>

#include <vector>

#include "engine/base/files.h"
#include "engine/base/random.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/train/nnue/float_network.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

std::string saved_as(const std::filesystem::path& file, const xiangqi::Network& network) {
  write_file_atomically(file, to_bytes(network));
  return path_text(file);
}

}  // namespace

TEST_CASE("a released network's average with itself is that network") {
  for (const char* name : {"formats/network-3.yqnn", "formats/network-4.yqnn"}) {
    const std::string file = path_text(fixture(name));
    CHECK(to_bytes(average_networks(std::vector{file, file, file})) == to_bytes(*xiangqi::load_network(file)));
  }
}

TEST_CASE("an average counts a network as often as it is named, and breaks ties towards the first") {
  const ScratchFolder folder;
  const auto with = [&](std::int8_t weight) {
    xiangqi::Network network = *xiangqi::embedded_network();
    network.second_weights[5] = weight;
    return saved_as(folder / formatted("{}.yqnn", int{weight}), network);
  };
  const auto mean = [](const std::vector<std::string>& files) {
    return int{average_networks(files).second_weights[5]};
  };
  CHECK(mean({with(10), with(40)}) == 25);
  CHECK(mean({with(10), with(40), with(40)}) == 30);
  CHECK(mean({with(10), with(11)}) == 10);
  CHECK(mean({with(11), with(10)}) == 11);
}

TEST_CASE("networks of different shapes or descent are not averaged") {
  const ScratchFolder folder;
  Random random(1);
  const std::string shipped = saved_as(folder / "shipped.yqnn", *xiangqi::embedded_network());
  const std::string stranger =
      saved_as(folder / "stranger.yqnn", FloatNetwork(xiangqi::embedded_network()->shape, random).quantised());
  const auto refusal = [](const std::vector<std::string>& files) { return error_of([&] { average_networks(files); }); };
  CHECK(contains(refusal({shipped, stranger}), "stranger.yqnn is too unlike"));
  CHECK(contains(refusal({shipped, saved_as(folder / "narrow.yqnn", xiangqi::Network(xiangqi::NetworkShape{128}))}),
                 "narrow.yqnn has another shape"));
  CHECK(contains(refusal({shipped, path_text(folder / "missing.yqnn")}), "missing.yqnn"));
  CHECK(contains(refusal({}), "no network"));
}
