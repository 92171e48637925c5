#include "tools/match/arguments.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi::match {
namespace {

constexpr std::int64_t million = 1'000'000;

double real_number(const Sentence& what, std::string_view text, double least, double most) {
  double number = 0;
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  if (!(stream >> std::noskipws >> number) || !stream.eof() || !(number >= least && number <= most)) {
    fail("{} must be a number from {} to {}, not {}", what, least, most, quote(text));
  }
  return number;
}

Milliseconds seconds(std::string_view what, std::string_view text, double least) {
  if (text.ends_with('s')) text.remove_suffix(1);
  return Milliseconds(
      std::llround(1000 * real_number(sentence("{} in seconds", looked_up(what)), text, least, million)));
}

std::string seconds_text(Milliseconds time) { return formatted("{}", static_cast<double>(time.count()) / 1000); }

Protocol parse_protocol(std::string_view text) {
  for (const Protocol protocol : {Protocol::uci, Protocol::ucci, Protocol::uci_ranks10}) {
    if (lower_case(text) == to_text(protocol)) return protocol;
  }
  fail("proto must be uci, ucci or uci-ranks10, not {}", quote(text));
}

void set_option(NamedValues& options, std::string_view name, std::string_view value) {
  if (trim(name).empty()) fail("option. needs a name, as in option.Hash=64");
  std::erase_if(options, [&](const auto& option) { return lower_case(option.first) == lower_case(name); });
  options.emplace_back(name, value);
}

// A clock and a time per move replace each other, so that one engine can differ from what --each gives to all.
bool apply_limit(EngineConfig& engine, std::string_view key, std::string_view value) {
  if (key == "tc") {
    engine.time_control = value == "inf" || value == "0" ? std::nullopt : std::optional(parse_time_control(value));
    engine.move_time.reset();
  } else if (key == "st" || key == "movetime") {
    engine.move_time = key == "st" ? seconds(key, value, 0.001)
                                   : Milliseconds(parse_in_range<std::int64_t>(value, 1, 1000 * million, key));
    engine.time_control.reset();
    engine.byoyomi = {};
  } else if (key == "byoyomi") {
    engine.byoyomi = seconds(key, value, 0);
    if (engine.byoyomi.count() > 0) engine.move_time.reset();
  } else if (key == "nodes") {
    engine.nodes = parse_in_range<std::int64_t>(value, 1, million * million, key);
  } else if (key == "depth" || key == "plies") {
    engine.depth = parse_in_range<std::int64_t>(value, 1, 1000, key);
  } else if (key == "timemargin") {
    engine.time_margin = Milliseconds(parse_in_range<std::int64_t>(value, 0, 1000 * million, key));
  } else if (key == "timeout") {
    engine.move_timeout = seconds(key, value, 0.001);
  } else if (key == "readytimeout") {
    engine.ready_timeout = seconds(key, value, 0.001);
  } else {
    return false;
  }
  return true;
}

void apply_engine_word(EngineConfig& engine, std::string_view word) {
  constexpr std::string_view option_prefix = "option.";
  const auto [key, value] = key_and_value(word);
  if (key == "cmd") {
    engine.command.program = value;
  } else if (key == "name") {
    engine.name = value;
  } else if (key == "dir") {
    engine.command.folder = value;
  } else if (key == "arg") {
    engine.command.arguments.emplace_back(value);
  } else if (key == "args") {
    for (const std::string_view argument : split_words(value)) engine.command.arguments.emplace_back(argument);
  } else if (key == "proto") {
    engine.protocol = parse_protocol(value);
  } else if (key == "timeunit") {
    if (value != "ms" && value != "s") fail("timeunit must be ms or s, not {}", quote(value));
    engine.time_unit = Milliseconds(value == "s" ? 1000 : 1);
  } else if (key == "restart") {
    engine.restart = truth(key, value);
  } else if (key == "ponder") {
    engine.ponder = truth(key, value);
  } else if (key.starts_with(option_prefix)) {
    set_option(engine.options, key.substr(option_prefix.size()), value);
  } else if (!apply_limit(engine, key, value)) {
    fail(
        "unknown engine setting {}: the settings are cmd, name, proto, arg, args, dir, option.NAME, tc, byoyomi, st, "
        "movetime, "
        "nodes, depth, ponder, timemargin, timeunit, timeout, readytimeout and restart",
        quote(key));
  }
}

// Reads the two settings that both adjudication rules have, and hands any other to `read_other`.
template <typename Rule, typename Reader>
Rule parse_rule(std::span<const std::string> words, std::string_view usage, const Reader& read_other) {
  Rule rule;
  bool has_score = false;
  for (const std::string& word : words) {
    const auto [key, value] = key_and_value(word);
    if (key == "movecount") {
      rule.moves = parse_in_range(value, 1, million, key);
    } else if (key == "score") {
      rule.score = parse_in_range(value, 0, million, key);
      has_score = true;
    } else if (!read_other(rule, key, value)) {
      fail("unknown setting {}: write {}", quote(key), usage);
    }
  }
  if (!has_score) fail("score= is missing: write {}", usage);
  return rule;
}

}  // namespace

std::pair<std::string_view, std::string_view> key_and_value(std::string_view word) {
  const auto sign = word.find('=');
  if (sign == std::string_view::npos) fail("{} is not KEY=VALUE; put a word that has spaces in quotes", quote(word));
  return {word.substr(0, sign), word.substr(sign + 1)};
}

bool truth(std::string_view what, std::string_view text) {
  if (text == "true" || text == "on") return true;
  if (text != "false" && text != "off") fail("{} must be on or off, not {}", what, quote(text));
  return false;
}

void apply_engine_words(EngineConfig& engine, std::span<const std::string> words) {
  for (const std::string& word : words) apply_engine_word(engine, word);
}

TimeControl parse_time_control(std::string_view text) try {
  TimeControl control;
  std::string_view rest = text;
  if (const auto slash = rest.find('/'); slash != std::string_view::npos) {
    control.moves = parse_in_range(rest.substr(0, slash), 1, 10'000, marked("the moves in a period"));
    rest.remove_prefix(slash + 1);
  }
  if (const auto plus = rest.find('+'); plus != std::string_view::npos) {
    control.increment = seconds(marked("the increment"), rest.substr(plus + 1), 0);
    rest = rest.substr(0, plus);
  }
  if (const auto colon = rest.find(':'); colon != std::string_view::npos) {
    control.base =
        std::chrono::minutes(parse_in_range<std::int64_t>(rest.substr(0, colon), 0, 10'000, marked("the minutes")));
    rest.remove_prefix(colon + 1);
  }
  control.base += seconds(marked("the time"), rest, 0);
  if (control.base + control.increment == Milliseconds(0)) fail("it gives no time");
  return control;
} catch (const Error& error) {
  fail("time control {} is not like 10+0.1 or 40/2:30: {}", quote(text), error);
}

Sprt parse_sprt(std::string_view text) {
  Sprt sprt;
  std::vector<std::string_view> parts = split(text, ',');
  sprt.normalized = parts.back() == "normalized";
  if (sprt.normalized || parts.back() == "logistic") parts.pop_back();
  if (parts.size() != 2 && parts.size() != 4) {
    fail("--sprt takes ELO0,ELO1[,ALPHA,BETA][,normalized], such as 0,5, not {}", quote(text));
  }
  const double widest = sprt.normalized ? 200 : 1000;
  sprt.elo0 = real_number(sentence("the SPRT's ELO0"), trim(parts[0]), -widest, widest);
  sprt.elo1 = real_number(sentence("the SPRT's ELO1"), trim(parts[1]), -widest, widest);
  if (sprt.elo0 >= sprt.elo1) fail("the SPRT's ELO0 must be below its ELO1, not {}", quote(text));
  if (parts.size() == 4) {
    sprt.alpha = real_number(sentence("the SPRT's alpha"), trim(parts[2]), 0.0001, 0.49);
    sprt.beta = real_number(sentence("the SPRT's beta"), trim(parts[3]), 0.0001, 0.49);
  }
  return sprt;
}

Shard parse_shard(std::string_view text) {
  const auto parts = split(text, '/');
  if (parts.size() != 2) fail("--shard takes I/N, such as 2/8, not {}", quote(text));
  const auto count = parse_in_range(parts[1], 1, 100'000, marked("the N of --shard I/N"));
  return {parse_in_range(parts[0], 1, count, marked("the I of --shard I/N")), count};
}

std::vector<std::string> parse_pgn_fields(std::string_view text) {
  std::vector<std::string> fields;
  for (const std::string_view field : split(text, ',')) {
    if (std::ranges::count(pgn_fields, field) == 0)
      fail("--pgn-fields takes {}, not {}", join(pgn_fields, ","), quote(field));
    fields.emplace_back(field);
  }
  return fields;
}

std::pair<std::string, double> parse_anchor(std::string_view text) {
  const auto sign = text.rfind('=');
  if (sign == std::string_view::npos) fail("--anchor takes NAME=ELO, not {}", quote(text));
  return {std::string(trim(text.substr(0, sign))),
          real_number(sentence("the anchor's Elo"), trim(text.substr(sign + 1)), -million, million)};
}

Adjudication::Draw parse_draw_rule(std::span<const std::string> words) {
  const auto read_other = [](Adjudication::Draw& rule, std::string_view key, std::string_view value) {
    if (key == "movenumber") rule.from_move = parse_in_range(value, 0, million, key);
    return key == "movenumber";
  };
  return parse_rule<Adjudication::Draw>(words, "--draw movenumber=40 movecount=8 score=10", read_other);
}

Adjudication::Resign parse_resign_rule(std::span<const std::string> words) {
  const auto read_other = [](Adjudication::Resign& rule, std::string_view key, std::string_view value) {
    if (key == "twosided") rule.two_sided = truth(key, value);
    return key == "twosided";
  };
  return parse_rule<Adjudication::Resign>(words, "--resign movecount=3 score=600 twosided=true", read_other);
}

std::string to_text(const TimeControl& control) {
  return (control.moves > 0 ? formatted("{}/", control.moves) : "") + seconds_text(control.base) +
         (control.increment.count() > 0 ? "+" + seconds_text(control.increment) : "") +
         (control.byoyomi.count() > 0 ? ":" + seconds_text(control.byoyomi) + "/move" : "");
}

std::string to_text(const Sprt& sprt) {
  return formatted("{},{},{},{},{}", sprt.elo0, sprt.elo1, sprt.alpha, sprt.beta,
                   sprt.normalized ? "normalized" : "logistic");
}

std::string_view to_text(Protocol protocol) {
  return protocol == Protocol::uci ? "uci" : protocol == Protocol::ucci ? "ucci" : "uci-ranks10";
}

std::string limits_text(const EngineConfig& engine) {
  std::vector<std::string> words;
  if (engine.time_control) words.push_back("tc=" + to_text(*engine.time_control));
  if (engine.byoyomi.count() > 0) words.push_back("byoyomi=" + seconds_text(engine.byoyomi));
  if (engine.move_time) words.push_back("st=" + seconds_text(*engine.move_time));
  if (engine.nodes) words.push_back(formatted("nodes={}", *engine.nodes));
  if (engine.depth) words.push_back(formatted("depth={}", *engine.depth));
  if (engine.ponder) words.emplace_back("ponder=on");
  return join(words);
}

}  // namespace yueqi::match
