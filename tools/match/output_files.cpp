#include "tools/match/output_files.h"

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/text.h"
#include "tools/console/output_name.h"
#include "tools/match/results_json.h"
#include "vault/records/encoding.h"

namespace yueqi::match {
namespace {

void check_name(const std::string& file, std::string_view extension, std::string_view format) {
  if (promises_another_format(file, extension)) {
    fail("the name {} promises another format than {}; name another, or give --force", file, looked_up(format));
  }
}

// `extension` is ".pgn", ".epd", or empty for a log.
void check_appended(const std::string& file, std::string_view extension) {
  const bool is_pgn = extension == ".pgn";
  using std::filesystem::perms;
  const std::string_view format = is_pgn ? "PGN" : extension.empty() ? marked("a log") : "EPD";
  const auto refuse = [&](const Sentence& why) {
    fail("will not add to {}: {}; name another, or give --force", file, why);
  };
  std::error_code ignored;
  if (const auto status = std::filesystem::status(to_path(file), ignored); is_regular_file(status)) {
    if ((status.permissions() & (perms::owner_write | perms::group_write | perms::others_write)) == perms::none)
      refuse(sentence("it is read-only"));
    const std::string head = read_file_head(to_path(file), OutputRules::head_bytes);
    const std::string_view text = trim(without_bom(head));
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) refuse(sentence("it is UTF-16"));
    const bool is_other = !text.empty() && (!vault::is_text(head) || is_json(text) || text.starts_with('<'));
    const bool has_tag = text.starts_with('[') && text.substr(0, text.find('\n')).find("\"]") != std::string_view::npos;
    if (is_other || (!is_pgn && has_tag))
      refuse(extension.empty() ? sentence("it is not a log") : sentence("it is not {}", format));
  }
  check_name(file, extension, format);
}

[[noreturn]] void refuse_to_replace(const std::string& file, const Sentence& why) {
  fail("will not replace {}: {}; name another, or give --force", file, why);
}

// One command still plays the same match after an engine has been updated.
Results without_versions(Results results) {
  std::erase_if(results.settings, [](const auto& setting) { return setting.first.starts_with("id name"); });
  return results;
}

// Nothing if no game would be lost with the file. Refuses another match's.
std::optional<Results> earlier_results(const std::string& file, const Results& results) {
  std::error_code error;
  if (std::filesystem::file_size(to_path(file), error) == 0 || error) return std::nullopt;
  std::optional<Results> old;
  try {
    old = load_results(file);
  } catch (const Error& cause) {
    refuse_to_replace(file, sentence_of(cause));
  }
  if (old->games_played() == 0) return std::nullopt;
  const Sentence difference = first_difference(without_versions(*old), without_versions(results));
  if (!difference.empty()) {
    refuse_to_replace(file, sentence("it holds a different match ({})", difference));
  }
  return old;
}

}  // namespace

void check_result_file(const std::string& file, std::span<const std::string> inputs, bool force) {
  const auto objection = [](std::string_view head) -> std::string {
    return is_json(head) ? "" : marked("it is not a match result");
  };
  check_output(file, {inputs, objection, force});
  if (!force) check_name(file, ".json", "JSON");
}

void check_outputs(const MatchConfig& config) {
  for (const std::string* file : {&config.pgn_file, &config.json_file, &config.log_file, &config.epd_file}) {
    std::error_code ignored;  // writing the file will tell
    if (config.makes_folders) std::filesystem::create_directories(to_path(*file).parent_path(), ignored);
  }
  if (!config.json_file.empty()) check_result_file(config.json_file, {&config.openings.file, 1}, config.force);
  if (config.force) return;
  if (!config.pgn_file.empty()) check_appended(config.pgn_file, ".pgn");
  if (!config.log_file.empty()) check_appended(config.log_file, "");
  if (!config.epd_file.empty())
    check_appended(config.epd_file, extension_of(config.epd_file) == ".fen" ? ".fen" : ".epd");
}

void protect_from_new_match(const std::string& file, const Results& planned) {
  const std::optional<Results> old = earlier_results(file, planned);
  if (!old) return;
  if (old->shard_count == planned.shard_count && old->shards != planned.shards) {
    fail("{} holds another shard of this match: give each shard its own file", file);
  }
  if (!old->is_finished()) {
    fail("{} holds an unfinished match ({} of {} games): add --resume to go on with it, or remove the file", file,
         old->games_played(), old->games_planned());
  }
  if (old->shard_count != planned.shard_count || old->games_per_pairing > planned.games_per_pairing) {
    refuse_to_replace(file, plural(old->games_played(), "it holds a different match, of {} game",
                                   "it holds a different match, of {} games"));
  }
}

void protect_from_merge(const std::string& file, const Results& merged) {
  const std::optional<Results> old = earlier_results(file, merged);
  if (old && (old->shard_count != merged.shard_count || !std::ranges::includes(merged.shards, old->shards) ||
              old->games_played() > merged.games_played())) {
    refuse_to_replace(file, sentence("it holds games that the merged files lack"));
  }
}

}  // namespace yueqi::match
