cmake_minimum_required(VERSION 3.22)
project(check_handoff LANGUAGES CXX)

find_package(babelci 0.3 REQUIRED)

add_executable(check_handoff main.cpp)
target_link_libraries(check_handoff PRIVATE babelci::babelci)

add_executable(own_mutation own_mutation.cpp)
target_link_libraries(own_mutation PRIVATE babelci::babelci)
