# docs/architecture.md says what each folder holds and what it may include.
function(babelci_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

file(GLOB embedded RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
     ../schema/*.json ../schema/results/*.json ../lab/*.json */*/assets/*)
list(TRANSFORM embedded PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE embedded_paths)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded}"
          -DOUTPUT=embedded_files.cpp -P "${CMAKE_CURRENT_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS ${embedded_paths} cmake/Embed.cmake
  VERBATIM)
set_source_files_properties(embedded_files.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
set_source_files_properties(core/base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS "BABELCI_VERSION=\"${PROJECT_VERSION}\"")

# Header-only libraries, which the installed package must not ask its users for.
add_library(babelci_headers INTERFACE)
target_include_directories(babelci_headers INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(babelci_headers SYSTEM INTERFACE
  $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>
  "${BABELCI_HEADER_rapidjson}" "${BABELCI_HEADER_protozero}")
target_link_libraries(babelci_headers INTERFACE nlohmann_json::nlohmann_json)

# The installed library: the pure code behind include/babelci.
babelci_sources(library_sources core/base core/text core/json core/crypto envelope/model
  handoff/model handoff/world handoff/verify handoff/diff handoff/receipt handoff/lab)
add_library(babelci_library STATIC ${library_sources} embedded_files.cpp)
babelci_group_by_folder(babelci_library)
add_library(babelci::babelci ALIAS babelci_library)
set_target_properties(babelci_library PROPERTIES OUTPUT_NAME babelci EXPORT_NAME babelci)
target_compile_features(babelci_library PUBLIC cxx_std_20)
target_include_directories(babelci_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(babelci_library
  PUBLIC $<BUILD_INTERFACE:babelci_headers> PRIVATE OpenSSL::Crypto Threads::Threads)

# The rest of the program: pure code with no public header, then I/O and the front ends.
babelci_sources(sources core handoff transcript guard envelope box front)
list(REMOVE_ITEM sources ${library_sources})
list(FILTER sources EXCLUDE REGEX "/(cli/main|os/large_pages|os/static_link)\\.cpp$")
add_library(babelci_program STATIC ${sources})
babelci_group_by_folder(babelci_program)
target_link_libraries(babelci_program PUBLIC babelci_library CLI11::CLI11 external::sqlite3
  external::re2 external::cmark-gfm-extensions external::cmark-gfm external::stemmer
  external::utf8proc external::zstd external::pcre2-8 OpenSSL::Crypto Threads::Threads)

add_executable(babelci front/cli/main.cpp)
set_target_properties(babelci PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(babelci PRIVATE babelci_program)
if(BABELCI_LINKS_STATICALLY)
  target_sources(babelci PRIVATE core/os/large_pages.cpp core/os/static_link.cpp)
  target_link_options(babelci PRIVATE -static
    LINKER:--gc-sections,--wrap=dlopen,--wrap=getaddrinfo,--wrap=gethostbyname)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_link_options(babelci PRIVATE
      LINKER:--wrap=_ZNSt8ios_base4InitC1Ev,--wrap=_ZNSt8ios_base4InitD1Ev)
  endif()
elseif(APPLE)
  target_link_options(babelci PRIVATE LINKER:-dead_strip,-dead_strip_dylibs)
endif()

# The build folder holds the alias and the schemas, as an installation does.
add_custom_command(TARGET babelci POST_BUILD VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E create_symlink babelci "$<TARGET_FILE_DIR:babelci>/babel-verify")
file(GLOB_RECURSE schemas RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ../schema/*.json)
foreach(schema IN LISTS schemas)
  configure_file("../${schema}" "${PROJECT_BINARY_DIR}/share/babelci/${schema}" COPYONLY)
endforeach()
