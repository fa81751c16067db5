# Install script: writes NOTICES into DOCDIR, with the licence of each system package that owns a
# file in CONTAINED. The texts are collected here so that they are those of the versions linked.

# Sets `source` to the source package and version that a file came from, and `texts` to the path of
# its licence. `texts` is empty when dpkg does not know the file.
function(babelci_find_licence file)
  get_filename_component(file "${file}" REALPATH)
  set(quietly ERROR_QUIET OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND dpkg-query --search "${file}" OUTPUT_VARIABLE owner ${quietly})
  string(REGEX MATCH "^[^:]+" package "${owner}")
  string(REGEX REPLACE ": .*" "" owner "${owner}")
  set(texts "")
  if(package AND EXISTS "/usr/share/doc/${package}/copyright")
    set(texts "/usr/share/doc/${package}/copyright")
    execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}"
                    "${owner}" OUTPUT_VARIABLE source ${quietly})
  endif()
  set(source "${source}" PARENT_SCOPE)
  set(texts "${texts}" PARENT_SCOPE)
endfunction()

function(babelci_write_notices output)
  set(rule "================================================================================")
  set(contents "")
  set(body "")
  set(seen "")
  foreach(file ${CONTAINED})
    babelci_find_licence("${file}")
    if(NOT texts)
      if(DEFINED ENV{BABELCI_PACKAGING})
        message(FATAL_ERROR "No licence text was found for ${file}, so no package is made. "
                            "Make packages on Debian or Ubuntu, from the system's libraries.")
      endif()
      get_filename_component(name "${file}" NAME)
      string(APPEND contents "  ${name}: NOT COLLECTED. Add its licence before passing this copy on.\n")
      continue()
    endif()
    list(FIND seen "${source}" index)
    if(index EQUAL -1)
      list(APPEND seen "${source}")
      file(READ "${texts}" text)
      string(APPEND contents "  ${source}\n")
      string(APPEND body "\n${rule}\n${source}\n${rule}\n\n${text}")
    endif()
  endforeach()

  # Debian's copyright files point to the common licences instead of quoting them.
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${body}")
  list(REMOVE_DUPLICATES common)
  foreach(path ${common})
    if(EXISTS "${path}")
      file(READ "${path}" text)
      string(APPEND body "\n${rule}\n${path}\n${rule}\n\n${text}")
    endif()
  endforeach()

  set(opening "This copy of babelci contains code from these source packages, under the licences below.\n\n${contents}")
  if(STATIC)
    string(APPEND opening "
The GNU C Library (glibc) is linked statically, and is covered by the GNU Lesser General Public
License, version 2.1 or later. You may modify babelci, and reverse engineer it to debug your
changes. To link it with another glibc, build it from its source, which is under the Apache
License 2.0. A release offers the source of babelci and of this glibc beside the packages.

libstdc++ and libgcc are covered by the GCC Runtime Library Exception.
")
  endif()
  file(WRITE "${output}" "${opening}${body}")
endfunction()

if(NOT IS_ABSOLUTE "${DOCDIR}")
  set(DOCDIR "${CMAKE_INSTALL_PREFIX}/${DOCDIR}")
endif()
message(STATUS "Installing: $ENV{DESTDIR}${DOCDIR}/NOTICES")
babelci_write_notices("$ENV{DESTDIR}${DOCDIR}/NOTICES")
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${DOCDIR}/NOTICES")
