// The engine alone on the standard streams, for apps that run it as a child process. Arguments are one command.
#include <iostream>
#include <string>
#include <vector>

#include "protocol/session/serve.h"

int main(int count, char** arguments) try {
  count > 1 ? yueqi::serve_arguments(std::vector<std::string>(arguments + 1, arguments + count), std::cout)
            : yueqi::serve(std::cin, std::cout);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "yueqi: " << error.what() << '\n';
  return 1;
}
