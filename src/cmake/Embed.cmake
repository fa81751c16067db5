# Script: writes OUTPUT, a source file that holds each of FILES, which are named from ROOT.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ "${ROOT}/${name}" hex HEX)
  string(LENGTH "${hex}" digits)
  math(EXPR size "${digits} / 2")
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "    {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"core/base/embedded.hpp\"

std::span<const babelci::embedded::File> babelci::embedded::files() {
  static constexpr File all[] = {
${entries}  };
  return all;
}
")
