# Loading shared libraries would take longer than a whole check, so the program is static when
# every library has an archive.
set(BABELCI_LINKS_STATICALLY OFF)
if(BABELCI_STATIC AND NOT BABELCI_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(BABELCI_LINKS_STATICALLY ON)
  set(BABELCI_ARCHIVES c crypto sqlite3 re2 cmark-gfm cmark-gfm-extensions stemmer utf8proc zstd
      pcre2-8)
  foreach(name IN LISTS BABELCI_ARCHIVES)
    find_library(BABELCI_ARCHIVE_${name} "lib${name}.a")
    if(NOT BABELCI_ARCHIVE_${name})
      message(STATUS "No lib${name}.a: linking with shared libraries, which start slower")
      set(BABELCI_LINKS_STATICALLY OFF)
    endif()
  endforeach()
endif()

find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt REQUIRED)
set(OPENSSL_USE_STATIC_LIBS ${BABELCI_LINKS_STATICALLY})
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)

# Defines the target external::NAME for a library that ships no CMake package on Debian.
function(babelci_find_library name header)
  find_path(BABELCI_HEADER_${name} "${header}" REQUIRED)
  add_library(external::${name} UNKNOWN IMPORTED GLOBAL)
  if(BABELCI_LINKS_STATICALLY)
    set(location "${BABELCI_ARCHIVE_${name}}")
  else()
    find_library(BABELCI_LIBRARY_${name} ${name} REQUIRED)
    set(location "${BABELCI_LIBRARY_${name}}")
  endif()
  set_target_properties(external::${name} PROPERTIES
    IMPORTED_LOCATION "${location}" INTERFACE_INCLUDE_DIRECTORIES "${BABELCI_HEADER_${name}}")
endfunction()

babelci_find_library(sqlite3 sqlite3.h)
babelci_find_library(re2 re2/re2.h)
babelci_find_library(pcre2-8 pcre2.h)
babelci_find_library(cmark-gfm cmark-gfm.h)
babelci_find_library(cmark-gfm-extensions cmark-gfm-core-extensions.h)
babelci_find_library(stemmer libstemmer.h)
babelci_find_library(utf8proc utf8proc.h)
babelci_find_library(zstd zstd.h)
find_path(BABELCI_HEADER_rapidjson rapidjson/reader.h REQUIRED)
find_path(BABELCI_HEADER_protozero protozero/pbf_reader.hpp REQUIRED)

# Since mid-2023, RE2 needs parts of Abseil.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(BABELCI_RE2 QUIET re2)
  list(FILTER BABELCI_RE2_STATIC_LIBRARIES INCLUDE REGEX "^absl_")
  if(BABELCI_RE2_STATIC_LIBRARIES)
    set_target_properties(external::re2 PROPERTIES
      INTERFACE_LINK_LIBRARIES "${BABELCI_RE2_STATIC_LIBRARIES}"
      INTERFACE_LINK_DIRECTORIES "${BABELCI_RE2_STATIC_LIBRARY_DIRS}")
  endif()
endif()
