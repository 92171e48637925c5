// What XQF's reader and writer share.
#pragma once

#include <array>
#include <string_view>

namespace yueqi::vault {

constexpr std::size_t xqf_header_size = 1024;

// A length byte, and then up to `size` bytes.
struct XqfTextField {
  std::string_view tag;
  std::size_t offset;
  std::size_t size;
};
constexpr auto xqf_text_fields = std::to_array<XqfTextField>({{"Title", 80, 63},
                                                              {"Event", 208, 63},
                                                              {"Date", 272, 15},
                                                              {"Site", 288, 15},
                                                              {"Red", 304, 15},
                                                              {"Black", 320, 15},
                                                              {"TimeControl", 336, 63},
                                                              {"RedTime", 400, 15},
                                                              {"BlackTime", 416, 15},
                                                              {"Annotator", 464, 15},
                                                              {"Author", 480, 15}});

}  // namespace yueqi::vault
