cmake_minimum_required(VERSION 3.25)
project(rooms LANGUAGES CXX)

find_package(surefoot REQUIRED COMPONENTS cli)
add_executable(rooms main.cpp)
target_link_libraries(rooms PRIVATE surefoot::cli)

enable_testing()
surefoot_add_replay_tests(TARGET rooms PATHS tests)
