cmake_minimum_required(VERSION 3.25)
project(hop LANGUAGES CXX)

find_package(surefoot REQUIRED COMPONENTS cli)
add_executable(hop main.cpp)
target_link_libraries(hop PRIVATE surefoot::cli)

enable_testing()
surefoot_add_replay_tests(TARGET hop PATHS tests)
