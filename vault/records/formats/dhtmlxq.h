// What DhtmlXQ's reader and writer share.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "vault/records/formats.h"

namespace yueqi::vault {

constexpr std::string_view dhtmlxq_field = "[DhtmlXQ_";

// Each field, and its tag in PGN.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> dhtmlxq_tags{{{"title", "Title"},
                                                                                      {"event", "Event"},
                                                                                      {"date", "Date"},
                                                                                      {"place", "Site"},
                                                                                      {"round", "Round"},
                                                                                      {"red", "Red"},
                                                                                      {"redteam", "RedTeam"},
                                                                                      {"black", "Black"},
                                                                                      {"blackteam", "BlackTeam"},
                                                                                      {"open", "Opening"},
                                                                                      {"remark", "Annotator"},
                                                                                      {"author", "Author"}}};

// One game's fields. Throws Error.
Record read_dhtmlxq_fields(std::string_view block, Sentences& warnings);
// The digits of their main line; empty if there are none, or the fields cannot be read.
std::string_view dhtmlxq_main_line(std::string_view block);

}  // namespace yueqi::vault
