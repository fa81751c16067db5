find_package(Catch2 REQUIRED)
# The system's Python is the one that sees the system's python3-jsonschema.
# On macOS, .ci/packages installs that library in a folder of the checkout.
if(NOT Python3_EXECUTABLE AND EXISTS /etc/debian_version AND EXISTS /usr/bin/python3)
  set(Python3_EXECUTABLE /usr/bin/python3)
elseif(NOT Python3_EXECUTABLE AND EXISTS "${PROJECT_SOURCE_DIR}/.cache/venv/bin/python3")
  set(Python3_EXECUTABLE "${PROJECT_SOURCE_DIR}/.cache/venv/bin/python3")
endif()
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/*.cpp support/*.cpp)
add_executable(unit_tests ${sources})
babelci_group_by_folder(unit_tests)
target_include_directories(unit_tests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(unit_tests PRIVATE babelci_program Catch2::Catch2)
# Test code is cheap to run and dear to optimise.
target_compile_options(unit_tests PRIVATE -O0)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "BABELCI_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BABELCI_PYTHON=\"${Python3_EXECUTABLE}\"")

# Compiled here so that the warnings and the linters see them. The package tests run them.
foreach(name main own_mutation)
  add_executable(library_example_${name} ../examples/library/${name}.cpp)
  target_link_libraries(library_example_${name} PRIVATE babelci::babelci)
endforeach()

if(BABELCI_SANITIZE)
  target_sources(babelci PRIVATE sanitizer/options.cpp)
endif()

# What the scripts start as babelci.
set(program $<TARGET_FILE:babelci>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(program "${PROJECT_BINARY_DIR}/emulated/babelci")
  file(GENERATE OUTPUT "${program}" CONTENT
       "#!/bin/sh\nexec ${CMAKE_CROSSCOMPILING_EMULATOR} -0 \"$0\" '$<TARGET_FILE:babelci>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()

# One test for each folder under unit/, whose cases carry its name as a tag.
file(GLOB modules RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/unit" CONFIGURE_DEPENDS unit/*/*)
foreach(module IN LISTS modules)
  add_test(NAME unit/${module} COMMAND unit_tests --warn NoAssertions "[${module}]")
endforeach()

# Each page with console blocks is replayed against the program.
file(GLOB pages RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
     ../README.md ../docs/*.md ../examples/*/*.md cli/*.md)
foreach(page IN LISTS pages)
  file(STRINGS "${PROJECT_SOURCE_DIR}/${page}" blocks REGEX "^```console")
  if(blocks)
    add_test(NAME ${page} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
             COMMAND "${Python3_EXECUTABLE}" tests/transcripts.py ${program} ${page})
  endif()
endforeach()

# Tests with real processes. Those under outside/ also need Node or a browser: `make test-all`.
# Those under package/ install the build: `make test-package`.
file(GLOB scripts RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS
     process/test_*.py outside/test_*.py package/test_*.py)
set(environment "BABELCI=${program}" "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  get_filename_component(folder ${script} DIRECTORY)
  set_tests_properties(${script} PROPERTIES LABELS ${folder} ENVIRONMENT "${environment}")
endforeach()

# Newer gits answer otherwise, as in a partial clone, so these also run with conda-forge's.
foreach(name gate reused_folders team_histories)
  add_test(NAME newest-git/${name} COMMAND "${CMAKE_COMMAND}" -E env
           "PATH=${PROJECT_SOURCE_DIR}/.cache/git/bin:$ENV{PATH}" BABELCI_SEEDS=4-6
           "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/process/test_${name}.py")
  set_tests_properties(newest-git/${name} PROPERTIES LABELS outside ENVIRONMENT "${environment}")
endforeach()

# The hooks in real agent clients: `make test-hosts`.
foreach(client claude codex gemini copilot opencode)
  add_test(NAME hosts/${client} COMMAND "${Python3_EXECUTABLE}" -B
           "${CMAKE_CURRENT_SOURCE_DIR}/hosts/run.py" $<TARGET_FILE:babelci> ${client})
  set_tests_properties(hosts/${client} PROPERTIES LABELS hosts)
endforeach()

# The slowest start first, so that none is left to run alone at the end.
set_tests_properties(hosts/gemini hosts/opencode outside/test_box_report.py
                     process/test_team_histories.py process/test_limits.py PROPERTIES COST 100)
