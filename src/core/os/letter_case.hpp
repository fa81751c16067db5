#pragma once

#include <optional>
#include <string>

/// Disks on which `.Babel` is `.babel`: most of a Mac's, and those of Windows under WSL. They are
/// told by trying, since one system can have both kinds. Paths are absolute and normal.
namespace babelci::os {

/// Of the nearest place at or above `path` that exists and has a letter in its name.
bool ignores_case(std::string path);

/// The last name of an existing path, where its folder lists it in another spelling.
std::optional<std::string> stored_name(const std::string& path);

}  // namespace babelci::os
