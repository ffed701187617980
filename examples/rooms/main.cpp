#include <surefoot/cli/main.hpp>

#include "adapter.hpp"

int main(int argc, char** argv) { return surefoot::main<Rooms>(argc, argv); }
