file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
add_library(fuzz_targets OBJECT ${sources} fixtures.cpp guarded.cpp properties.cpp)
babelci_group_by_folder(fuzz_targets)
target_include_directories(fuzz_targets PUBLIC . ..)
target_link_libraries(fuzz_targets PUBLIC babelci_program)

# Every build compiles this, so that it cannot rot. Only clang can link it.
add_library(fuzz_entry OBJECT entry.cpp mutate.cpp)
target_link_libraries(fuzz_entry PRIVATE babelci_library)

if(BABELCI_FUZZ)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_entry fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
  target_compile_options(fuzz_targets PRIVATE -O0)
  target_compile_options(fuzz_entry PRIVATE -O0)
endif()

add_executable(fuzz_replay replay.cpp)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
file(GLOB seeds CONFIGURE_DEPENDS seeds/*/*)
add_test(NAME fuzz/replay COMMAND fuzz_replay ${seeds})
