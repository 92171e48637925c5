#include <CLI/CLI.hpp>

#include "tools/program/program.h"

int main(int argc, char** argv) { return yueqi::run_program(argc, argv, "yueqi", yueqi::add_commands); }
