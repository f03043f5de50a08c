# Another project, which knows this one only as it is installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

find_package(ncv 1.0 REQUIRED)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE ncv::core)
