// The engine alone on the standard streams, for apps that run it as a child process. Arguments are one command.
#include <iostream>
#include <sstream>
#include <string>

#include "protocol/session/serve.h"

int main(int count, char** arguments) try {
  std::stringstream command;
  for (int at = 1; at < count; ++at) command << arguments[at] << ' ';
  yueqi::serve(count > 1 ? static_cast<std::istream&>(command) : std::cin, std::cout);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "yueqi: " << error.what() << '\n';
  return 1;
}
