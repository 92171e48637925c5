#include "tools/study/notebook.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/version.h"
#include "vault/book/file_format.h"
#include "vault/book/study/backup.h"

namespace yueqi::study {
namespace {

using std::chrono::steady_clock;

// When to save next, given the start of a load or a save that has just ended.
steady_clock::time_point next_save(steady_clock::time_point start) {
  const auto now = steady_clock::now();
  return now + std::min<steady_clock::duration>(50 * (now - start), std::chrono::seconds(50));
}

vault::Graph graph_in(const vault::VaultFile& file, const std::string& name, std::optional<RepetitionRule> rule) {
  vault::Contents contents = file.load();
  try {
    if (rule && *rule != contents.rule && !contents.engines.empty())
      fail("its scores were found with --repetition-rule {}", names_of(contents.rule).flag);
    contents.rule = rule.value_or(contents.rule);
    return vault::Graph(std::move(contents));
  } catch (const Error& error) {
    fail("{}: {}", name, error);
  }
}

}  // namespace

std::string own_engine_name() { return formatted("Yueqi {}", version()); }

int stored_score(const Score& score) { return std::clamp(score.value, -vault::Finding::mate, vault::Finding::mate); }

Notebook::Notebook(const std::string& file, std::optional<RepetitionRule> rule)
    : file_(file), graph_(graph_in(file_, file, rule)) {
  due_ = next_save(due_);
}

std::string Notebook::save() {
  const auto start = steady_clock::now();
  vault::Backup(graph_).run_all();
  std::string bytes = file_.save(graph_.sorted_contents());
  due_ = next_save(start);
  return bytes;
}

}  // namespace yueqi::study
