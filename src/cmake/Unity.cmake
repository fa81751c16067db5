# With CMAKE_UNITY_BUILD, the targets given to this function compile each folder as one unit. That
# is several times faster, because most of a file's time goes on the standard headers.
set(BABELCI_UNITY ${CMAKE_UNITY_BUILD})
set(CMAKE_UNITY_BUILD OFF)

function(babelci_group_by_folder target)
  if(NOT BABELCI_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # These set a macro that changes what a shared header declares.
  list(FILTER sources EXCLUDE REGEX "/(text/format|crypto/sha256|support/main)\\.cpp$")
  foreach(source IN LISTS sources)
    if(IS_ABSOLUTE "${source}")
      get_filename_component(folder "${source}" DIRECTORY)
      file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${folder}")
      string(MAKE_C_IDENTIFIER "${folder}" group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ takes the included sources for headers.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
endfunction()
