// The values of the command line, read and written as text. Every reader throws Error.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tools/match/config.h"

namespace yueqi::match {

std::pair<std::string_view, std::string_view> key_and_value(std::string_view word);
// on, true, off or false
bool truth(std::string_view what, std::string_view text);

// Applies words such as cmd=PATH and option.Hash=64 on top of what `engine` holds.
void apply_engine_words(EngineConfig& engine, std::span<const std::string> words);

// [MOVES/][MINUTES:]SECONDS[+INCREMENT]
TimeControl parse_time_control(std::string_view text);
// ELO0,ELO1[,ALPHA,BETA][,logistic|normalized]
Sprt parse_sprt(std::string_view text);
// I/N
Shard parse_shard(std::string_view text);
// Some of pgn_fields, with commas between.
std::vector<std::string> parse_pgn_fields(std::string_view text);
// NAME=ELO
std::pair<std::string, double> parse_anchor(std::string_view text);
// movenumber=N movecount=N score=N
Adjudication::Draw parse_draw_rule(std::span<const std::string> words);
// movecount=N score=N twosided=BOOL
Adjudication::Resign parse_resign_rule(std::span<const std::string> words);

std::string to_text(const TimeControl& control);
std::string to_text(const Sprt& sprt);
std::string_view to_text(Protocol protocol);
// The engine's search limits, such as "tc=10+0.1 depth=8".
std::string limits_text(const EngineConfig& engine);

}  // namespace yueqi::match
