#include "cli/commands.hpp"

int main(int argc, char** argv) { return tiltsat::run_command_line(argc, argv, tiltsat::sample); }
