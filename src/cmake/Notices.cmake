# Install script: writes NOTICES into DOCDIR, with the licence of each package that owns a file in
# CONTAINED. The texts are collected here so that they are those of the versions linked.

# These two set `source` to the package and version that a file came from, and `texts` to the paths
# of its licences. `texts` is empty when the package is not known.
function(babelci_licence_from_dpkg file)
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

# Homebrew keeps a package in Cellar/NAME/VERSION, with its licences at the top.
function(babelci_licence_from_homebrew file)
  if(file MATCHES "^(.*/Cellar/([^/]+)/([^/]+))/")
    set(source "${CMAKE_MATCH_2} ${CMAKE_MATCH_3}" PARENT_SCOPE)
    file(GLOB texts LIST_DIRECTORIES false "${CMAKE_MATCH_1}/*")
    list(FILTER texts INCLUDE REGEX "/(LICEN[CS]E|[Ll]icen[cs]e|COPYING|NOTICE)[^/]*$")
    set(texts "${texts}" PARENT_SCOPE)
  endif()
endfunction()

function(babelci_write_notices output)
  set(rule "================================================================================")
  set(contents "")
  set(body "")
  set(seen "")
  foreach(file ${CONTAINED})
    get_filename_component(file "${file}" REALPATH)
    babelci_licence_from_dpkg("${file}")
    babelci_licence_from_homebrew("${file}")
    if(NOT texts)
      if(DEFINED ENV{BABELCI_PACKAGING})
        message(FATAL_ERROR "No licence text was found for ${file}, so no package is made. "
                            "Make packages from the libraries of Debian, Ubuntu or Homebrew.")
      endif()
      get_filename_component(name "${file}" NAME)
      string(APPEND contents "  ${name}: NOT COLLECTED. Add its licence before passing this copy on.\n")
      continue()
    endif()
    list(FIND seen "${source}" index)
    if(index EQUAL -1)
      list(APPEND seen "${source}")
      string(APPEND contents "  ${source}\n")
      string(APPEND body "\n${rule}\n${source}\n${rule}\n")
      foreach(path ${texts})
        file(READ "${path}" text)
        string(APPEND body "\n${text}")
      endforeach()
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
