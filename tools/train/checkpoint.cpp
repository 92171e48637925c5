#include "tools/train/checkpoint.h"

#include "engine/core/bytes.h"
#include "engine/core/files.h"

namespace yueqi::training {
namespace {

constexpr std::string_view magic = "YQCK";
constexpr std::uint32_t format_version = 1;

}  // namespace

void save_checkpoint(const std::filesystem::path& file, std::uint64_t run, int epochs_done,
                     std::span<const float> parameters, const Adam& adam) {
  std::string bytes(magic);
  append_number(bytes, format_version);
  append_number(bytes, run);
  append_number<std::uint32_t>(bytes, epochs_done);
  append_number(bytes, adam.steps);
  for (const auto values : {parameters, {adam.mean}, {adam.variance}}) append_numbers(bytes, values);
  append_number(bytes, checksum(bytes));
  write_file_atomically(file, bytes);
}

int load_checkpoint(const std::filesystem::path& file, std::uint64_t run, std::span<float> parameters, Adam& adam) {
  const std::string bytes = read_file(file, 64 << 20);
  try {
    ByteReader reader(bytes);
    reader.expect_header(magic, format_version, "training checkpoint");
    if (reader.number<std::uint64_t>() != run) fail("it belongs to a run with other data or options");
    const auto epochs_done = reader.number<std::uint32_t>();
    adam.steps = reader.number<std::uint64_t>();
    for (const auto values : {parameters, {adam.mean}, {adam.variance}}) reader.numbers(values);
    reader.expect_checksum();
    return static_cast<int>(epochs_done);
  } catch (const Error& error) {
    fail("{}: {}; delete it to start afresh", path_text(file), error.what());
  }
}

}  // namespace yueqi::training
