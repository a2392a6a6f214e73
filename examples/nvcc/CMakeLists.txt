# One CUDA program in both ways, for nvcc or for Clang. docs/cmake.md builds it.
cmake_minimum_required(VERSION 3.21)
project(fields CUDA)

find_package(cgpu 0.2 CONFIG REQUIRED)

add_executable(fields main.cu)
target_link_libraries(fields PRIVATE cgpu::inline)

add_executable(fields-linked main.cu)
target_link_libraries(fields-linked PRIVATE cgpu::cgpu)
