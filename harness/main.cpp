#include "surefoot/cli/main.hpp"
#include "surefoot/content/builtin_game.hpp"

int main(int argc, char** argv) { return surefoot::main<surefoot::BuiltinGame>(argc, argv); }
