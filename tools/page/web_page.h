// A page with a board, which needs no other file and no network.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vault/notation/notation.h"

namespace yueqi::page {

// By the names that the scripts use.
using Words = std::vector<std::pair<std::string_view, std::string>>;
// Those of the board and its controls, in the language of standard output.
Words common_words(vault::Notation notation);

// Only `data` may hold a user's text, and a script only ever sets textContent from it.
struct WebPage {
  std::string_view kind;  // the command that writes it
  std::string title;
  std::string_view style;  // after page.css
  std::string_view body;
  std::string script;  // after boards.js and viewer.js
  std::string data;    // a JSON object with the `words`
};

std::string html_of(const WebPage& page);
// Whether the file that starts so is a page of that kind.
bool is_page(std::string_view head, std::string_view kind);

}  // namespace yueqi::page
