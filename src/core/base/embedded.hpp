#pragma once

#include <span>
#include <string_view>

/// Files compiled into the program: schema/, lab/ and every `assets` folder under src/.
namespace babelci::embedded {

struct File {
  std::string_view path;  ///< From the repository's root, such as `schema/handoff.schema.json`.
  std::string_view bytes;
};

std::span<const File> files();

/// Throws when no such file was embedded.
std::string_view file(std::string_view path);

}  // namespace babelci::embedded
