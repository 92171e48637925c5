// What DhtmlXQ's reader and writer share.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "vault/records/formats.h"

namespace yueqi::vault {

constexpr std::string_view dhtmlxq_field = "[DhtmlXQ_";

// Each field, and its tag in PGN.
constexpr auto dhtmlxq_tags =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"title", "Title"},
                                                                  {"event", "Event"},
                                                                  {"class", "Class"},
                                                                  {"group", "Section"},
                                                                  {"date", "Date"},
                                                                  {"place", "Site"},
                                                                  {"round", "Round"},
                                                                  {"table", "Board"},
                                                                  {"red", "Red"},
                                                                  {"redteam", "RedTeam"},
                                                                  {"redlevel", "RedTitle"},
                                                                  {"redrating", "RedElo"},
                                                                  {"redeng", "RedEnglish"},
                                                                  {"redtime", "RedTime"},
                                                                  {"black", "Black"},
                                                                  {"blackteam", "BlackTeam"},
                                                                  {"blacklevel", "BlackTitle"},
                                                                  {"blackrating", "BlackElo"},
                                                                  {"blackeng", "BlackEnglish"},
                                                                  {"blacktime", "BlackTime"},
                                                                  {"timerule", "TimeControl"},
                                                                  {"endtype", "Termination"},
                                                                  {"judge", "Arbiter"},
                                                                  {"record", "Recorder"},
                                                                  {"open", "Opening"},
                                                                  {"ecco", "ECCO"},
                                                                  {"remark", "Annotator"},
                                                                  {"author", "Author"},
                                                                  {"type", "Type"},
                                                                  {"gametype", "GameType"},
                                                                  {"owner", "Owner"}});

// One game's fields. Throws Error.
Record read_dhtmlxq_fields(std::string_view block, Sentences& warnings);
// The digits of their main line; empty if there are none, or the fields cannot be read.
std::string_view dhtmlxq_main_line(std::string_view block);

}  // namespace yueqi::vault
