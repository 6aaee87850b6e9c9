cmake_minimum_required(VERSION 3.20)
project(consumer C CXX)

find_package(ridgeq 0.1 REQUIRED)

add_executable(score score.cpp)
target_link_libraries(score PRIVATE ridgeq::ridgeq)

add_executable(camera camera.c)
target_link_libraries(camera PRIVATE ridgeq::ridgeq)
