#include <surefoot/cli/main.hpp>

#include "game.hpp"

int main(int argc, char** argv) { return surefoot::main<crates::Game>(argc, argv); }
