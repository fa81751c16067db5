cmake_minimum_required(VERSION 3.22)
project(babelci VERSION 0.4.0 LANGUAGES CXX
        DESCRIPTION "Checks what passes between AI agents")

option(BABELCI_TESTS "Build the tests" OFF)
option(BABELCI_STATIC
       "Link statically, which starts faster: on Linux if every library has an archive, on macOS each that has"
       ON)
option(BABELCI_WERROR "Treat warnings as errors" OFF)
option(BABELCI_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(BABELCI_FUZZ "Build the libFuzzer targets, with the sanitizers (needs clang)" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/src/cmake")
include(GNUInstallDirs)
if(BABELCI_FUZZ)
  set(BABELCI_SANITIZE ON)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
include(Toolchain)
include(Dependencies)
include(Unity)

add_subdirectory(src)
include(Install)
include(Package)

if(BABELCI_TESTS OR BABELCI_FUZZ)
  enable_testing()
  add_subdirectory(tests/fuzz)
endif()
if(BABELCI_TESTS)
  add_subdirectory(tests)
endif()
