#include "tools/match/fastchess.h"

#include <algorithm>
#include <map>
#include <span>
#include <thread>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tools/match/arguments.h"

namespace yueqi::match {
namespace {

using Arguments = std::span<const std::string>;

// Flags with one value that only get another name.
const std::map<std::string_view, std::string_view>& renamed_flags() {
  static const std::map<std::string_view, std::string_view> flags{
      {"-maxmoves", "--maxmoves"}, {"-tournament", "--tournament"},         {"-srand", "--seed"}, {"-event", "--event"},
      {"-site", "--site"},         {"-ratinginterval", "--rating-interval"}};
  return flags;
}

constexpr std::string_view translated_flags =
    "-engine -each -quick -rounds -games -repeat -concurrency -sprt -draw -resign -openings -pgnout -epdout -log "
    "-config -variant -seeds -startup-ms -ucinewgame-ms -ping-ms -help -version --compliance";
// What these ask for always holds.
constexpr std::string_view implied_flags = "-recover -force-concurrency -autosaveinterval -report";
constexpr std::string_view ignored_flags =
    "-output -scoreinterval -reverse -wait -crc32 -check-mate-pvs -show-latency -testEnv -strict -use-affinity";
constexpr std::string_view refused_flags = "-noswap -tb -tbpieces -tbignore50 -tbadjudicate";

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(split_words(words), word) > 0;
}

bool is_fastchess_flag(const std::string& word) {
  return word.starts_with('-') &&
         (renamed_flags().contains(word) || is_among(word, translated_flags) || is_among(word, implied_flags) ||
          is_among(word, ignored_flags) || is_among(word, refused_flags));
}

// A negative number is a value.
bool is_any_flag(const std::string& word) { return word.starts_with('-') && !parse_integer(word); }

int cores_less(int spare) { return std::max(static_cast<int>(std::thread::hardware_concurrency()) - spare, 1); }

// fastchess finds a bare name in the current folder.
std::string local_command(std::string_view program) {
  std::error_code ignored;
  const bool is_here =
      !to_path(program).has_parent_path() && std::filesystem::is_regular_file(to_path(program), ignored);
  return formatted("cmd={}{}", is_here ? "./" : "", program);
}

class Translator {
 public:
  void take(const std::string& flag, Arguments values) {
    flag_ = flag;
    values_ = values;
    if (const auto renamed = renamed_flags().find(flag); renamed != renamed_flags().end()) {
      single_[std::string(renamed->second)] = value();
    } else if (!is_fastchess_flag(flag)) {
      pass_on(flag);
    } else if (is_among(flag, refused_flags)) {
      refuse(flag);
    } else if (is_among(flag, ignored_flags)) {
      done_.ignored.push_back(flag);
    } else if (!take_engines() && !take_schedule() && !take_files() && flag == "-help") {
      pass_on("--help");
    }
  }

  Translation finish() && {
    const auto has = [&](const std::string& flag) { return std::ranges::count(done_.arguments, flag) > 0; };
    if (rounds_ || games_ || !(single_.contains("--sprt") || has("--sprt")))
      single_["--games"] = std::to_string(rounds_.value_or(2) * games_.value_or(2));
    single_.try_emplace("--rating-interval", "10");
    if (ready_milliseconds_ > 0) {
      done_.arguments.insert(done_.arguments.end(),
                             {"--each", formatted("readytimeout={}", ready_milliseconds_ / 1000.0)});
    }
    // A flag of our own outranks them.
    for (const auto& [flag, text] : single_) {
      if (!has(flag)) done_.arguments.insert(done_.arguments.end(), {flag, text});
    }
    done_.arguments.emplace_back("--make-folders");
    return std::move(done_);
  }

 private:
  using Settings = std::map<std::string, std::string, std::less<>>;

  [[noreturn]] static void refuse(const std::string& what) { fail("fastchess's {} has no counterpart here", what); }

  const std::string& value() const {
    if (values_.size() != 1) fail("{} takes one value", flag_);
    return values_[0];
  }
  std::int64_t number(std::int64_t least, std::int64_t most) const {
    return parse_in_range(value(), least, most, flag_);
  }

  // The flag's KEY=VALUE words on top of their defaults. Keys among `ignored` have no effect.
  Settings settings(Settings all, std::string_view ignored = "") {
    for (const std::string& word : values_) {
      const auto [key, text] = key_and_value(word);
      if (const auto known = all.find(key); known != all.end()) {
        known->second = text;
      } else if (is_among(key, ignored)) {
        done_.ignored.push_back(flag_ + ' ' + word);
      } else {
        fail("{} has no setting {}", flag_, quote(key));
      }
    }
    return all;
  }

  void pass_on(const std::string& flag) {
    done_.arguments.push_back(flag);
    done_.arguments.insert(done_.arguments.end(), values_.begin(), values_.end());
  }

  bool take_engines() {
    std::vector<std::string>& out = done_.arguments;
    if (flag_ == "-engine" || flag_ == "-each") {
      const bool has_folder =
          std::ranges::any_of(values_, [](const std::string& word) { return word.starts_with("dir="); });
      out.push_back('-' + flag_);
      for (const std::string& word : values_)
        out.push_back(word.starts_with("cmd=") && !has_folder ? local_command(word.substr(4)) : word);
    } else if (flag_ == "-quick") {
      for (const std::string& word : values_) {
        const auto [key, text] = key_and_value(word);
        if (key != "cmd" && key != "book") fail("{} has no setting {}", flag_, quote(key));
        if (key == "cmd") out.insert(out.end(), {"--engine", local_command(text)});
        if (key == "book") single_["--openings"] = text;
      }
      single_.insert(
          {{"--tc", "10+0.1"}, {"--opening-order", "random"}, {"--concurrency", std::to_string(cores_less(2))}});
      out.insert(out.end(), {"--draw", "movenumber=30", "movecount=8", "score=8"});
      rounds_ = rounds_.value_or(25'000);
    } else if (flag_.ends_with("-ms")) {
      ready_milliseconds_ = std::max(ready_milliseconds_, static_cast<int>(number(1, 1'000'000'000)));
    } else {
      return false;
    }
    return true;
  }

  bool take_schedule() {
    if (flag_ == "-rounds") {
      rounds_ = number(1, 500'000'000);
    } else if (flag_ == "-games" || flag_ == "-repeat") {
      games_ = flag_ == "-repeat" && values_.empty() ? 2 : number(1, 1'000'000'000);
    } else if (flag_ == "-concurrency") {
      const auto games = static_cast<int>(number(-1024, 1024));
      single_["--concurrency"] = std::to_string(games > 0 ? games : cores_less(-games));
    } else if (flag_ == "-sprt") {
      Settings test =
          settings({{"elo0", ""}, {"elo1", ""}, {"alpha", "0.05"}, {"beta", "0.05"}, {"model", "normalized"}});
      if (!is_among(test["model"], "normalized logistic")) refuse("model=" + test["model"]);
      single_["--sprt"] =
          formatted("{},{},{},{},{}", test["elo0"], test["elo1"], test["alpha"], test["beta"], test["model"]);
    } else if (flag_ == "-draw" || flag_ == "-resign") {
      done_.arguments.insert(done_.arguments.end(), {'-' + flag_, "score=0"});
      done_.arguments.insert(done_.arguments.end(), values_.begin(), values_.end());
    } else if (flag_ == "-variant") {
      if (value() != "standard") single_["--variant"] = value();
    } else if (flag_ == "-seeds") {
      if (value() != "1") refuse("-seeds " + value());
    } else {
      return false;
    }
    return true;
  }

  void take_pgn() {
    Settings known{{"file", "fastchess.pgn"}, {"notation", ""}, {"append", "true"}};
    for (const std::string_view field : pgn_fields) known.emplace(field, "false");
    Settings pgn = settings(known, "latency min match_line");
    single_["--pgn"] = pgn["file"];
    if (!truth("append", pgn["append"])) done_.arguments.emplace_back("--empty-pgn");
    std::vector<std::string_view> fields;
    for (const std::string_view field : pgn_fields) {
      if (truth(field, pgn[std::string(field)])) fields.push_back(field);
    }
    if (!fields.empty()) single_["--pgn-fields"] = join(fields, ",");
  }

  bool take_files() {
    if (flag_ == "-openings") {
      // The format is told from the content.
      Settings book = settings({{"file", ""}, {"format", ""}, {"order", "sequential"}, {"plies", ""}, {"start", "1"}});
      if (book["file"].empty()) fail("{} needs file=", flag_);
      single_["--openings"] = book["file"];
      single_["--opening-order"] = book["order"];
      single_["--opening-start"] = book["start"];
      if (!book["plies"].empty()) single_["--opening-plies"] = book["plies"];
    } else if (flag_ == "-pgnout") {
      take_pgn();
    } else if (flag_ == "-epdout") {
      single_["--epd"] = settings({{"file", "fastchess.epd"}}, "append")["file"];
    } else if (flag_ == "-log") {
      const std::string file =
          settings({{"file", ""}, {"level", ""}, {"realtime", ""}, {"engine", ""}}, "append compress")["file"];
      if (!file.empty()) single_["--log"] = file;
    } else if (flag_ == "-config") {
      Settings state = settings({{"file", ""}, {"outname", "config.json"}}, "discard stats");
      if (!state["file"].empty()) fail("to go on with a match, give its command again with --json FILE --resume");
      single_["--json"] = state["outname"];
    } else {
      return false;
    }
    return true;
  }

  std::string flag_;
  Arguments values_;
  Translation done_;
  std::map<std::string, std::string> single_;  // our flags that take one value; the last to set one wins
  std::optional<std::int64_t> rounds_;
  std::optional<std::int64_t> games_;  // in a round
  int ready_milliseconds_ = 0;
};

}  // namespace

Translation translate_fastchess(const std::vector<std::string>& arguments) {
  // Only --lang may come first.
  auto first = arguments.begin();
  if (first != arguments.end() && first->starts_with("--lang"))
    first += *first == "--lang" && arguments.size() > 1 ? 2 : 1;
  std::vector<std::string> start(arguments.begin(), first);
  start.emplace_back("match");
  if (first == arguments.end() || (*first != "match" && !is_fastchess_flag(*first))) return {arguments};
  if (*first == "match") ++first;
  if (std::none_of(first, arguments.end(), is_fastchess_flag) || !is_any_flag(*first)) return {arguments};
  if (*first == "-version") return {{"--version"}};
  if (*first == "--compliance") {
    start.emplace_back("compliance");
    for (auto word = first + 1; word != arguments.end(); ++word)
      start.push_back(word == first + 1 ? local_command(*word) : "arg=" + *word);
    return {start};
  }

  Translator translator;
  while (first != arguments.end()) {
    const auto next = std::find_if(first + 1, arguments.end(), is_any_flag);
    translator.take(*first, Arguments(first + 1, next));
    first = next;
  }
  Translation translation = std::move(translator).finish();
  translation.arguments.insert(translation.arguments.begin(), start.begin(), start.end());
  return translation;
}

}  // namespace yueqi::match
