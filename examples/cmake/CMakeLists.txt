# An OpenMP program. docs/cmake.md builds it.
cmake_minimum_required(VERSION 3.21)
project(ranks C)

set(GPU sm_90 CACHE STRING "The processor to offload to")

find_package(cgpu 0.2 CONFIG REQUIRED)

add_executable(ranks main.c)
target_compile_options(ranks PRIVATE -fopenmp --offload-arch=${GPU})
target_link_options(ranks PRIVATE -fopenmp --offload-arch=${GPU})
target_link_libraries(ranks PRIVATE cgpu::cgpu)
