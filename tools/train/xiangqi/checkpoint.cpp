#include "tools/train/xiangqi/checkpoint.h"

#include "engine/base/bytes.h"
#include "engine/base/files.h"

namespace yueqi::training {
namespace {

constexpr std::string_view checkpoint_magic = "YQCK";
constexpr std::uint32_t plain_version = 1;
constexpr std::uint32_t newest_version = 2;

// Calls read(reader, version) with the header taken.
template <typename Read>
auto read_checkpoint(const std::filesystem::path& file, const Read& read) {
  const std::string bytes = read_file(file, 64 << 20);
  try {
    ByteReader reader(bytes);
    return read(reader, reader.expect_header(checkpoint_magic, newest_version, "training checkpoint"));
  } catch (const Error& error) {
    fail("{}: {}; delete it to start afresh", path_text(file), error.what());
  }
}

}  // namespace

void save_checkpoint(const std::filesystem::path& file, const RunIdentity& run, int epochs_done,
                     std::span<const float> parameters, const Adam& adam) {
  std::string bytes(checkpoint_magic);
  append_number(bytes, run.plain ? plain_version : newest_version);
  append_number(bytes, run.digest);
  append_number<std::uint32_t>(bytes, epochs_done);
  append_number(bytes, adam.steps);
  for (const auto values : {parameters, {adam.mean}, {adam.variance}}) append_numbers(bytes, values);
  append_number(bytes, checksum(bytes));
  write_file_atomically(file, bytes);
}

bool is_plain_checkpoint(const std::filesystem::path& file) {
  return read_checkpoint(file, [](ByteReader& /*reader*/, std::uint32_t version) { return version == plain_version; });
}

int load_checkpoint(const std::filesystem::path& file, const RunIdentity& run, std::span<float> parameters,
                    Adam& adam) {
  return read_checkpoint(file, [&](ByteReader& reader, std::uint32_t /*version*/) {
    if (reader.number<std::uint64_t>() != run.digest) fail("it belongs to a run with other data or options");
    const auto epochs_done = reader.number<std::uint32_t>();
    adam.steps = reader.number<std::uint64_t>();
    for (const auto values : {parameters, {adam.mean}, {adam.variance}}) reader.numbers(values);
    reader.expect_checksum();
    return static_cast<int>(epochs_done);
  });
}

}  // namespace yueqi::training
