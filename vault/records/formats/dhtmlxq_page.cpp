// Finding DhtmlXQ's blocks in a file or a web page, and the scripts that hold their moves.
#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/records/formats.h"
#include "vault/records/formats/dhtmlxq.h"

namespace yueqi::vault {
namespace {

constexpr std::size_t most_blocks = 1'000'000;

// The first bracket that opens or closes a whole block.
std::size_t find_bracket(std::string_view text, bool opening, bool closing) {
  for (auto at = text.find('['); at != std::string_view::npos; at = text.find('[', at + 1)) {
    const bool closes = text.substr(at).starts_with("[/");
    const std::string_view name = text.substr(at + 1 + closes);
    if ((closes ? closing : opening) && (name.starts_with("DhtmlXQ]") || name.starts_with("DhtmlXQHTML]"))) return at;
  }
  return std::string_view::npos;
}

// dpxq.com keeps a block's moves apart from it, in a script: var DhtmlXQ_movelist = '...' + '...';
struct Script {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string fields;
  bool is_closed = true;
};

std::optional<Script> find_script(std::string_view text, std::size_t from) {
  constexpr std::string_view variable = "DhtmlXQ_movelist";
  const auto next_sign = [&](std::size_t at) { return std::min(text.find_first_not_of(" \t\n", at), text.size()); };
  for (auto at = text.find(variable, from); at != std::string_view::npos; at = text.find(variable, at + 1)) {
    Script script{at, at + variable.size()};
    for (char sign = '='; script.is_closed && text.substr(next_sign(script.end)).starts_with(sign); sign = '+') {
      const std::size_t opening = next_sign(next_sign(script.end) + 1);
      if (opening == text.size() || (text[opening] != '\'' && text[opening] != '"')) break;
      const auto closing = text.find(text[opening], opening + 1);
      script.fields += text.substr(opening + 1, closing - opening - 1);
      script.is_closed = closing != std::string_view::npos;
      script.end = script.is_closed ? closing + 1 : text.size();
    }
    if (script.fields.empty()) continue;
    if (!trim(script.fields).starts_with(dhtmlxq_field)) script.fields.insert(0, "[DhtmlXQ_movelist]");
    return script;
  }
  return std::nullopt;
}

struct Block {
  std::size_t begin = 0;
  std::string_view text;
  bool is_closed = true;
  const Script* script = nullptr;
};

std::vector<Block> find_blocks(std::string_view page) {
  std::vector<Block> blocks;
  std::string_view text = page;
  for (auto first = text.find(dhtmlxq_field); first != std::string_view::npos; first = text.find(dhtmlxq_field)) {
    const bool is_wrapped = find_bracket(text.substr(0, first), true, false) != std::string_view::npos;
    text.remove_prefix(first);
    // Fields may stand above the block that they belong to.
    const std::string_view block = text.substr(0, find_bracket(text, is_wrapped, true));
    text.remove_prefix(block.size());
    const bool is_closed =
        is_wrapped ? text.starts_with("[/") : block.find("[/", block.rfind(dhtmlxq_field)) != std::string_view::npos;
    if (blocks.size() == most_blocks) fail("the page has more than the limit of {} games", most_blocks);
    blocks.push_back({static_cast<std::size_t>(block.data() - page.data()), block, is_closed});
  }
  return blocks;
}

// A script belongs to the block before it, or else to the one after it; failing both it is a game of its own.
void assign_scripts(const std::vector<Script>& scripts, std::vector<Block>& blocks) {
  std::vector<std::string_view> moves;
  moves.reserve(blocks.size());
  for (const Block& block : blocks) moves.push_back(scripts.empty() ? "" : dhtmlxq_main_line(block.text));
  std::size_t next = 0;
  for (const Script& script : scripts) {
    while (next < moves.size() && blocks[next].begin < script.begin) ++next;
    const std::string_view scripted = dhtmlxq_main_line(script.fields);
    const auto takes = [&](std::size_t at) {
      if (at >= moves.size() || blocks[at].script != nullptr) return false;
      if (moves[at].empty() || moves[at] == scripted) blocks[at].script = &script;
      return blocks[at].script != nullptr;
    };
    if (!takes(next - 1) && !takes(next) && !scripted.empty()) blocks.push_back({script.begin, {}, true, &script});
  }
}

// Some files are a move list alone.
bool is_bare_move_list(std::string_view text) {
  if (text.find_first_not_of("0123456789 \t\n") != std::string_view::npos) return false;
  const auto words = split_words(text.substr(0, 1024));
  return !words.empty() && words[0].size() >= 4;
}

}  // namespace

bool is_dhtmlxq(std::string_view text) {
  const auto script = find_script(text, 0);
  const auto at = std::min(text.find(dhtmlxq_field), script ? script->begin : std::string_view::npos);
  if (at == std::string_view::npos) return is_bare_move_list(text);
  // A PGN file may quote such a block in a tag or a comment.
  const std::string_view before = text.substr(0, at);
  std::string_view line = text.substr(before.rfind('\n') + 1);
  line = trim(line.substr(0, line.find('\n')));
  if (line.starts_with('[') && line.ends_with("\"]")) return false;
  return before.find("\"]") == std::string_view::npos || before.rfind('{') + 1 <= before.rfind('}') + 1;
}

void read_dhtmlxq(std::string_view text, GameSink& sink) {
  std::vector<Script> scripts;
  if (is_bare_move_list(text)) scripts.push_back({0, text.size(), formatted("[DhtmlXQ_movelist]{}", text)});
  while (auto script = find_script(text, scripts.empty() ? 0 : scripts.back().end)) {
    if (scripts.size() == most_blocks) fail("the page has more than the limit of {} games", most_blocks);
    scripts.push_back(std::move(*script));
  }
  std::string page(text);
  for (const Script& script : scripts)
    page.replace(script.begin, script.end - script.begin, script.end - script.begin, ' ');

  std::vector<Block> blocks = find_blocks(page);
  assign_scripts(scripts, blocks);
  for (const Block& block : blocks) {
    sink.add_game([&](Sentences& warnings) {
      if (!block.is_closed) fail("truncated: [/DhtmlXQ] is missing");
      if (block.script == nullptr) return read_dhtmlxq_fields(block.text, warnings);
      if (!block.script->is_closed) fail("truncated: the script's move list is not closed");
      const std::string whole = formatted("{}[/DhtmlXQ_]{}", block.text, block.script->fields);
      return read_dhtmlxq_fields(whole, warnings);
    });
  }
}

}  // namespace yueqi::vault
