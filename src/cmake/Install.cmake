# Two components: `program`, which the packages hold, and `library`.
include(CMakePackageConfigHelpers)

set(share "${PROJECT_BINARY_DIR}/share")
install(TARGETS babelci RUNTIME COMPONENT program)
install(FILES "$<TARGET_FILE_DIR:babelci>/babel-verify" TYPE BIN COMPONENT program)
install(DIRECTORY schema DESTINATION "${CMAKE_INSTALL_DATADIR}/babelci" COMPONENT program)
install(FILES LICENSE TYPE DOC COMPONENT program)

# Makes the file share/NAME from what the program prints when given the remaining arguments.
function(babelci_print_to name)
  file(MAKE_DIRECTORY "${share}")
  add_custom_command(OUTPUT "${share}/${name}" DEPENDS babelci VERBATIM
    COMMAND babelci ${ARGN} > "${share}/${name}")
  set_property(TARGET program APPEND PROPERTY SOURCES "${share}/${name}")
endfunction()

# All that an installation needs, without the tests.
add_custom_target(program ALL DEPENDS babelci)

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  babelci_print_to(babelci.1 manual)
  babelci_print_to(babelci.bash completion bash)
  babelci_print_to(_babelci completion zsh)
  babelci_print_to(babelci.fish completion fish)
  file(CREATE_LINK babelci.1 "${share}/babel-verify.1" SYMBOLIC)
  install(FILES "${share}/babelci.1" "${share}/babel-verify.1"
          DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT program)
  # bash and fish load a script by the name of the program being completed.
  foreach(name babelci babel-verify)
    install(FILES "${share}/babelci.bash" RENAME ${name}
            DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" COMPONENT program)
    install(FILES "${share}/babelci.fish" RENAME ${name}.fish
            DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" COMPONENT program)
  endforeach()
  # Under /usr, Debian's zsh reads vendor-completions alone.
  install(CODE "
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
      set(zsh_folder vendor-completions)
    endif()" COMPONENT program)
  install(FILES "${share}/_babelci"
          DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}" COMPONENT program)
endif()

# One file of each library whose code is inside the program, by which to find its licence.
find_path(BABELCI_HEADER_CLI11 CLI/CLI.hpp)
find_path(BABELCI_HEADER_nlohmann nlohmann/json.hpp)
find_path(BABELCI_HEADER_fmt fmt/core.h)
set(contained "${BABELCI_HEADER_CLI11}/CLI/CLI.hpp" "${BABELCI_HEADER_nlohmann}/nlohmann/json.hpp"
              "${BABELCI_HEADER_fmt}/fmt/core.h" "${BABELCI_HEADER_rapidjson}/rapidjson/reader.h"
              "${BABELCI_HEADER_protozero}/protozero/pbf_reader.hpp")
list(FILTER BABELCI_LINKED INCLUDE REGEX "\\.a$")
list(APPEND contained ${BABELCI_LINKED})
if(BABELCI_LINKS_STATICALLY)
  list(APPEND contained "${BABELCI_ARCHIVE_c}")
  foreach(name stdc++ gcc)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=lib${name}.a
                    OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND contained "${archive}")
  endforeach()
endif()
install(CODE "
  set(CONTAINED \"${contained}\")
  set(STATIC ${BABELCI_LINKS_STATICALLY})
  set(DOCDIR \"${CMAKE_INSTALL_DOCDIR}\")
  include(\"${CMAKE_CURRENT_LIST_DIR}/Notices.cmake\")" COMPONENT program)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/babelci")
install(TARGETS babelci_library EXPORT babelci ARCHIVE COMPONENT library)
install(DIRECTORY include/babelci TYPE INCLUDE COMPONENT library)
install(EXPORT babelci FILE babelciTargets.cmake NAMESPACE babelci::
        DESTINATION "${package_folder}" COMPONENT library)
write_basic_package_version_file(babelciConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES src/cmake/babelciConfig.cmake "${PROJECT_BINARY_DIR}/babelciConfigVersion.cmake"
        DESTINATION "${package_folder}" COMPONENT library)
