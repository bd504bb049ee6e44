cmake_minimum_required(VERSION 3.25)
project(Purcell LANGUAGES CXX)

find_package(Yeescope REQUIRED)
add_executable(purcell purcell.cpp)
target_link_libraries(purcell PRIVATE Yeescope::yeescope)
