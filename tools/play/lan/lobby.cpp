#include "tools/play/lan/lobby.h"

#include <algorithm>
#include <thread>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "tools/console/console.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/play/seat_lists.h"

namespace yueqi::play {
namespace {

constexpr std::size_t longest_greeting = 500;
constexpr std::size_t longest_answer = 2000;
constexpr std::size_t most_callers = 16;
constexpr Milliseconds patience{10'000};

std::string plain_code(std::string_view code) {
  std::string plain = lower_case(code);
  std::erase_if(plain, [](char letter) { return letter == '-' || static_cast<unsigned char>(letter) <= ' '; });
  return plain;
}

}  // namespace

std::string make_join_code() {
  constexpr std::string_view unmistakable = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
  std::string code;
  for (int place = 0; place < 9; ++place) code += place == 4 ? '-' : unmistakable[fresh_seed() % unmistakable.size()];
  return code;
}

Address parse_address(std::string_view text) {
  Address address;
  std::string_view place = trim(text);
  if (const std::size_t slash = place.find('/'); slash != std::string_view::npos) {
    address.code = place.substr(slash + 1);
    place = place.substr(0, slash);
  }
  const std::size_t colon = place.rfind(':');
  if (colon != std::string_view::npos && (place.find(':') == colon || place[colon - 1] == ']')) {
    address.port = parse_in_range(place.substr(colon + 1), 1, 65535, "the port");
    place = place.substr(0, colon);
  }
  if (place.starts_with('[') && place.ends_with(']')) place = place.substr(1, place.size() - 2);
  if (place.empty()) fail("{} names no host: write HOST[:PORT][/CODE]", quote(text));
  address.host = place;
  return address;
}

void read_greeting(std::string_view greeting, std::string_view code, Caller& caller) {
  const std::vector<std::string_view> words = split_words(greeting);
  if (words.size() < 2 || words[0] != "yueqi-lan") fail("it is not Yueqi that is calling");
  if (parse_integer(words[1]) != lan_version) fail("the host speaks version {} of the LAN protocol", lan_version);
  if (words.size() > 3) caller.language = language_named(words[3]).value_or(Language::english);
  if (words.size() < 5 || plain_code(words[2]) != plain_code(code)) fail("the join code is wrong");
  caller.side = words[4] == "-" ? "" : words[4];
  caller.name = checked_name(join(std::span(words).subspan(5)));
}

std::optional<std::pair<Link, Caller>> Lobby::admit(const std::function<void(const Caller&)>& vet,
                                                    const std::function<void(const Sentence&)>& refused) {
  // One caller a call, which also keeps codes from being tried quickly.
  if (std::optional<Link> caller = listener_.accept()) callers_.push_back(std::move(*caller));
  if (callers_.size() > most_callers) callers_.pop_front();
  for (auto caller = callers_.begin(); caller != callers_.end(); ++caller) {
    Caller guest;
    Sentence refusal;
    try {
      const std::optional<std::string> greeting = caller->receive(longest_greeting);
      if (!greeting) continue;
      read_greeting(*greeting, code_, guest);
      vet(guest);
    } catch (const Error& error) {
      refusal = sentence_of(error);
    }
    Link link = std::move(*caller);
    callers_.erase(caller);
    link.send(refusal.empty() ? "welcome" : "refused " + printable(refusal.in(guest.language)));
    if (refusal.empty()) return std::pair(std::move(link), guest);
    refused(refusal);
    break;
  }
  return std::nullopt;
}

Link join_host(const Address& address, const Caller& caller) {
  Link link = Link::connect(address.host, address.port, patience);
  link.send(formatted("yueqi-lan {} {} {} {} {}", lan_version, plain_code(address.code), language_tag(caller.language),
                      caller.side.empty() ? "-" : caller.side, caller.name));
  constexpr Milliseconds pause{20};
  for (Milliseconds waited{0}; waited < patience && !interrupted(); waited += pause) {
    if (const std::optional<std::string> answer = link.receive(longest_answer)) {
      if (answer->starts_with("refused ")) fail("the host refused: '{}'", printable(answer->substr(8)));
      if (*answer != "welcome") fail("that is no Yueqi host: it said {}", quote(*answer));
      return link;
    }
    std::this_thread::sleep_for(pause);
  }
  fail("the host did not answer");
}

}  // namespace yueqi::play
