# find_package(cgpu CONFIG) gives these targets:
#
#   cgpu::cgpu    The linked library, in the recipe that suits the target which links it.
#   cgpu::inline  The library from headers alone, for CUDA and HIP.
#
# cgpu::nvcc, cgpu::cuda, cgpu::hip and cgpu::openmp are the linked recipes themselves.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(cgpu_NOT_FOUND_MESSAGE "cgpu needs CMake 3.21 or later. With this one, use its pkg-config files")
  set(cgpu_FOUND FALSE)
  return()
endif()
if(cgpu_FIND_COMPONENTS)
  set(cgpu_NOT_FOUND_MESSAGE "cgpu has no components. Leave out: ${cgpu_FIND_COMPONENTS}")
  set(cgpu_FOUND FALSE)
  return()
endif()
if(TARGET cgpu::cgpu)
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# Through a link such as /lib, the headers would not be three folders up.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" _cgpu_prefix)
cmake_path(SET _cgpu_prefix NORMALIZE "${_cgpu_prefix}/../../..")
string(REGEX REPLACE "/$" "" _cgpu_prefix "${_cgpu_prefix}")
set_property(GLOBAL PROPERTY _cgpu_prefix "${_cgpu_prefix}")

add_library(cgpu::cgpu INTERFACE IMPORTED)
set_property(TARGET cgpu::cgpu PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${_cgpu_prefix}/include/cgpu")

# Makes the target cgpu::<name> from a recipe's flags, and offers it through cgpu::cgpu.
function(_cgpu_add_recipe name compile link)
  # A source gets the flags only if this compiler reads it. HIP's sources may pass for C++.
  set(reader_of_nvcc "$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>")
  set(reader_of_cuda "$<COMPILE_LANG_AND_ID:CUDA,Clang>")
  set(is_hip_in_cxx "$<BOOL:$<TARGET_PROPERTY:_cgpu_hip_in_cxx>>")
  set(reader_of_hip "$<OR:$<COMPILE_LANGUAGE:HIP>,$<AND:$<COMPILE_LANGUAGE:CXX>,${is_hip_in_cxx}>>")
  set(reader_of_openmp "$<OR:$<COMPILE_LANG_AND_ID:C,Clang>,$<COMPILE_LANG_AND_ID:CXX,Clang>>")

  set(target cgpu::${name})
  add_library(${target} INTERFACE IMPORTED)
  foreach(step IN ITEMS compile link)
    string(REPLACE " " ";" flags "${${step}}")
    foreach(flag IN LISTS flags)
      string(REPLACE "\${prefix}" "${_cgpu_prefix}" flag "${flag}")
      string(REPLACE "," "$<COMMA>" option "${flag}")
      if(flag MATCHES "^-I(.*)")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_MATCH_1}")
      elseif(flag MATCHES "^-l(cgpu.*)")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                     "${_cgpu_prefix}/lib/lib${CMAKE_MATCH_1}.a")
      elseif(flag MATCHES "^-l(.*)")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "${CMAKE_MATCH_1}")
      elseif(flag MATCHES "^(-L|-rdc)")
        # The libraries have their whole paths, and separable compilation is a property.
      elseif(step STREQUAL "compile")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
                     "$<${reader_of_${name}}:${option}>")
      else()
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_OPTIONS "$<HOST_LINK:${option}>")
      endif()
    endforeach()
  endforeach()
  if(link)
    set_property(TARGET cgpu::cgpu APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                 "$<$<IN_LIST:${name},$<TARGET_PROPERTY:_cgpu_recipes>>:${target}>")
  endif()
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/recipes.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/checks.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/consumers.cmake")

# Host code alone can call the math functions.
if(EXISTS "${_cgpu_prefix}/lib/libcgpu-host.a")
  set_property(TARGET cgpu::cgpu APPEND PROPERTY INTERFACE_LINK_LIBRARIES
               "${_cgpu_prefix}/lib/libcgpu-host.a" pthread)
endif()

# Only once the project has described its targets can their recipes be chosen. This directory's
# imported targets are out of sight by the end of the top one, which may have more consumers.
cmake_language(DEFER CALL _cgpu_prepare_directory)
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _cgpu_prepare_directory)
endif()

unset(_cgpu_prefix)
cmake_policy(POP)
