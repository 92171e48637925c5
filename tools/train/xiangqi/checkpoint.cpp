#include "tools/train/xiangqi/checkpoint.h"

#include "engine/base/bytes.h"
#include "engine/base/files.h"

namespace yueqi::training {
namespace {

constexpr std::string_view checkpoint_magic = "YQCK";
constexpr std::uint32_t with_windows = 3;
constexpr std::uint64_t largest_checkpoint = 256 << 20;

std::uint32_t take_version(ByteReader& reader) {
  return reader.expect_header(checkpoint_magic, with_windows, "training checkpoint");
}

template <typename Read>
auto with_advice(const std::filesystem::path& file, const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    fail("{}: {}; delete it to start afresh", path_text(file), error.what());
  }
}

}  // namespace

void save_checkpoint(const std::filesystem::path& file, const RunIdentity& run, RunProgress progress,
                     std::span<const float> parameters, const Adam& adam) {
  std::string bytes(checkpoint_magic);
  append_number<std::uint32_t>(bytes, progress.windows != 0 ? with_windows : run.plain ? 1 : 2);
  append_number(bytes, run.digest);
  append_number(bytes, progress.epochs);
  if (progress.windows != 0) append_number(bytes, progress.windows);
  append_number(bytes, adam.steps);
  for (const auto values : {parameters, {adam.mean}, {adam.variance}}) append_numbers(bytes, values);
  append_number(bytes, checksum(bytes));
  write_file_atomically(file, bytes);
}

RunProgress parse_checkpoint(std::string_view bytes, const RunIdentity& run, std::span<float> parameters, Adam& adam) {
  ByteReader reader(bytes);
  const std::uint32_t version = take_version(reader);
  if (reader.number<std::uint64_t>() != run.digest) fail("it belongs to a run with other data or options");
  RunProgress progress{reader.number<std::uint32_t>()};
  if (version == with_windows) progress.windows = reader.number<std::uint32_t>();
  adam.steps = reader.number<std::uint64_t>();
  for (const auto values : {parameters, {adam.mean}, {adam.variance}}) reader.numbers(values);
  reader.expect_checksum();
  return progress;
}

Checkpoint::Checkpoint(std::filesystem::path file)
    : file_(std::move(file)), bytes_(read_file(file_, largest_checkpoint)) {
  ByteReader reader(bytes_);
  version_ = with_advice(file_, [&] { return take_version(reader); });
}

RunProgress Checkpoint::restore(const RunIdentity& run, std::span<float> parameters, Adam& adam) const {
  return with_advice(file_, [&] { return parse_checkpoint(bytes_, run, parameters, adam); });
}

}  // namespace yueqi::training
