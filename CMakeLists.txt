cmake_minimum_required(VERSION 3.18...3.30)
project(unriddle LANGUAGES CXX)

option(UNRIDDLE_SANITIZE "Build with assertions, AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # This pass merges loops over lanes, which then stay scalar.
  add_compile_options(-fno-loop-unroll-and-jam)
endif()

# GCC would copy lanes 16 bytes at a time, and the next wider load would wait for those stores.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag("-mmove-max=512 -mstore-max=512" HAS_WIDE_MOVES)
if(HAS_WIDE_MOVES)
  add_compile_options(-mmove-max=512 -mstore-max=512)
endif()

if(NOT MSVC)
  # Loops over doubles may then be vectorized, and round alike with every instruction set.
  add_compile_options(-fno-trapping-math -ffp-contract=off)
endif()

# Each folder with a module.cpp is one extension, so a command loads only the kernels it needs.
file(GLOB entries CONFIGURE_DEPENDS native/*/module.cpp)
foreach(entry ${entries})
  get_filename_component(folder ${entry} DIRECTORY)
  get_filename_component(name ${folder} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  nanobind_add_module(_${name} NOMINSIZE ${sources})
  target_include_directories(_${name} PRIVATE native)
  target_link_libraries(_${name} PRIVATE Threads::Threads)
  if(NOT MSVC)
    target_compile_options(_${name} PRIVATE -Wall -Wextra -Wno-psabi)
  endif()
  if(UNRIDDLE_SANITIZE)
    target_compile_options(_${name} PRIVATE -Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(_${name} PRIVATE -UNDEBUG)
    target_link_options(_${name} PRIVATE -fsanitize=address,undefined)
  endif()
  install(TARGETS _${name} LIBRARY DESTINATION unriddle/kernels)
endforeach()
