// How both networks are stored.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/checkers/eval/weight_coding.h"

namespace yueqi::checkers {

// `Derived` is the network itself. It gives `magic`, `format_version`, `embedded_bytes()` and `for_each_row()`.
template <typename Derived>
struct NetworkFile {
  static constexpr std::uint64_t size_limit = 4 << 20;

  static std::shared_ptr<const Derived> embedded() {
    static const std::shared_ptr<const Derived> network = Derived::parse(Derived::embedded_bytes());
    return network;
  }
  // Throws Error for anything but an undamaged network of this kind.
  static std::shared_ptr<const Derived> parse(std::string_view bytes) {
    auto network = std::make_shared<Derived>();
    ByteReader reader(bytes);
    // Version 1 has each weight in two bytes.
    const bool is_coded = version_of(reader) > 1;
    Derived::for_each_row(*network, [&](std::span<std::int16_t> row, bool /*first_layer*/) {
      is_coded ? read_coded_row(reader, row) : reader.numbers(row);
    });
    reader.expect_checksum();
    return network;
  }
  static std::shared_ptr<const Derived> load(const std::string& file) {
    return parse_file(to_path(file), size_limit, Derived::parse);
  }
  std::string to_bytes() const {
    std::string bytes(Derived::magic);
    append_number(bytes, Derived::format_version);
    Derived::for_each_row(
        static_cast<const Derived&>(*this),
        [&](std::span<const std::int16_t> row, bool /*first_layer*/) { append_coded_row(bytes, row); });
    append_number(bytes, checksum(bytes));
    return bytes;
  }

 protected:
  static std::uint32_t version_of(ByteReader& reader) {
    return reader.expect_header(Derived::magic, Derived::format_version, "Chinese-checkers network");
  }
};

}  // namespace yueqi::checkers
