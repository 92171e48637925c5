// Reading commands, and those that change the session's state.
#include "protocol/session/session.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/session/dialects/rank_shift.h"

namespace yueqi {
namespace {

bool ends_search(std::string_view command) {
  return command == "stop" || command == "go" || command == "bench" || command == "quit";
}

}  // namespace

Session::Session(Output::Sink sink, bool ranks_from_one)
    : output_(std::move(sink)), engine_(all_games, {.ranks_from_one = ranks_from_one, .has_outside_referee = true}) {}

template <typename Action>
void Session::reporting_errors(const Action& action) {
  try {
    action();
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(error.what());
  }
}

bool Session::handle(std::string_view line) {
  line = without_bom(line);
  output_.log_input(line);
  if (trim(line).starts_with('#')) return true;
  bool goes_on = true;
  reporting_errors([&] {
    const bool too_long = line.size() > longest_line;
    line = from_first_command(line);
    const auto words = split_words(line);
    if (words.empty()) return;
    // However this line fails, the next `go` must not search an older position.
    const std::string command = lower_case(words[0]);
    if (command == "position" || command == "fen" || command == "startpos") engine_.clear_position();
    if (too_long) fail("the line is longer than the limit of {} bytes", longest_line);
    const auto translated = dialect_->translate(words);
    goes_on = dispatch(translated ? *translated : line);
  });
  return goes_on;
}

bool Session::foresee(std::string_view line) {
  if (!job_.running() || (engine_.options().batch && job_.ends_by_itself())) return false;
  const auto words = split_words(line);
  if (words.empty()) return true;
  const std::string command = lower_case(words[0]);
  const bool ends_it = awaits_count_ ? command == "stop" : ends_search(command);
  if (ends_it) job_.interrupt();
  return !ends_it && !awaits_count_;
}

bool Session::dispatch(std::string_view line) {
  const auto words = split_words(line);
  if (words.empty()) return true;
  const std::string command = lower_case(words[0]);
  const Words arguments = Words(words).subspan(1);
  if (std::exchange(awaits_count_, false) && command != "stop") job_.finish();
  if (engine_.options().batch && job_.ends_by_itself()) job_.finish();
  if (ends_search(command)) job_.stop();
  apply_deferred_options();

  if (command == "quit") {
    output_.write(dialect_->farewell());
    return false;
  }
  if (command == "go") {
    go(arguments);
  } else if (command == "bench") {
    start_bench(arguments);
  } else if (command == "position") {
    set_position(arguments);
  } else if (command == "fen" || command == "startpos") {
    set_position(words);
  } else if (command == "flip") {
    const auto fen = engine_.referee()->flipped_fen();
    if (!fen) fail("this game's board cannot be flipped");
    engine_.set_position({*fen, {}});
  } else if (command == "isready") {
    output_.write_line("readyok");
  } else if (command == "ponderhit") {
    job_.ponder_hit(!arguments.empty() && arguments[0] == "draw");
  } else if (command == "setoption") {
    set_option(line.substr(words[0].data() + words[0].size() - line.data()));
  } else if (command == "ucinewgame" || command == "uccinewgame" || command == "newgame") {
    set_option("newgame");
  } else if (command == "banmoves") {
    engine_.ban_moves(checked_moves({arguments.begin(), arguments.end()}, "banmoves"));
  } else if (command == "variant" && !arguments.empty()) {
    set_variant(parse_variant(join(arguments)));
  } else if (auto dialect = find_dialect(command)) {
    shake_hands(std::move(dialect));
  } else if (command != "stop" && command != "debug" && !answer_query(command, arguments)) {
    fail("unknown command {}: try 'help'", quote(words[0]));
  }
  return true;
}

void Session::shake_hands(std::shared_ptr<const Dialect> dialect) {
  dialect_ = std::move(dialect);
  Variant variant = engine_.variant();
  Options options = engine_.options();
  options.settings.rules.ccerl = false;
  dialect_->select_game(variant, options.settings.rules);
  if (variant != engine_.variant() || options.settings != engine_.options().settings) {
    set_variant(variant);
    engine_.set_options(options);
  }
  Options defaults;
  defaults.ranks_from_one = engine_.options().ranks_from_one;
  output_.write(dialect_->handshake(defaults));
}

void Session::set_option(std::string_view text) {
  const auto [option, value] = parse_option_change(text);
  if (option == nullptr) return;
  if (job_.running()) {
    constexpr std::size_t most_deferred = 256;
    if (deferred_options_.size() == most_deferred) fail("over {} option changes during one search", most_deferred);
    deferred_options_.emplace_back(text);
    return;
  }
  const std::string_view name = option->uci_name.empty() ? option->ucci_name : option->uci_name;
  const std::int64_t number = parse_amount(value).value_or(option->lowest);
  const bool automatic = number == 0 && option->automatic != 0 && dialect_->has_automatic_values();
  const std::string old_folder = engine_.options().settings.tablebase_path;
  try {
    if (name == "Debug Log File") output_.log_to(value == "<empty>" ? "" : value);
    engine_.set_option(*option, automatic ? std::to_string(option->automatic) : std::string(value));
  } catch (const Error& error) {
    fail("option {} stays {}: {}", name, option->get(engine_.options()), error);
  }
  if (option->type == Option::Type::spin && !automatic && (number < option->lowest || number > option->highest)) {
    output_.write_line(dialect_->note(formatted("option {} is now {}, the nearest to {} in its range", name,
                                                option->get(engine_.options()), quote(value))));
  }
  if (engine_.options().settings.tablebase_path != old_folder) report_tablebases();
}

void Session::report_tablebases() {
  named_tables_.clear();
  const auto status = engine_.tablebases();
  if (!status) return;
  output_.write_line(dialect_->note("found " + counted(status->tables, "endgame table")));
  name_tables_left_out(*dialect_);
}

// Each of them once.
void Session::name_tables_left_out(const Dialect& dialect) {
  for (const Sentence& file : engine_.tablebases().value_or(TablebaseStatus{}).left_out) {
    if (named_tables_.insert(file.english()).second) output_.write_line(dialect.note("left out " + file.english()));
  }
}

void Session::apply_deferred_options() {
  if (job_.running()) return;
  job_.finish();
  for (const std::string& text : std::exchange(deferred_options_, {})) reporting_errors([&] { set_option(text); });
}

void Session::set_variant(const Variant& variant) {
  job_.stop();
  apply_deferred_options();
  engine_.set_variant(variant);
}

PositionText Session::read_position(Words words) const {
  PositionText position = parse_position(words);
  if (shifts_ranks()) shift_ranks_in(position.moves);
  return position;
}

void Session::set_position(Words words) {
  engine_.clear_position();
  engine_.set_position(read_position(words));
}

// The legal ones, as the referee spells them. The first few others are reported.
std::vector<std::string> Session::checked_moves(const std::vector<std::string>& moves, std::string_view list_name) {
  constexpr std::size_t longest_list = 512;
  constexpr int most_complaints = 5;
  if (moves.size() > longest_list) complain(formatted("{}: only the first {} moves count", list_name, longest_list));
  std::vector<std::string> legal;
  if (moves.empty()) return legal;
  const PositionText here{engine_.referee()->fen(), {}};
  int complaints = 0;
  for (const std::string& move : std::span(moves).first(std::min(moves.size(), longest_list))) {
    try {
      std::vector<std::string> one{move};
      if (shifts_ranks()) shift_ranks_in(one);
      legal.push_back(engine_.referee_at(here)->play(one[0]));
    } catch (const Error& error) {
      if (++complaints <= most_complaints) complain(formatted("{}: {}", list_name, error.what()));
    }
  }
  return legal;
}

}  // namespace yueqi
