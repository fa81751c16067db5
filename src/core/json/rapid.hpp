#pragma once

// RapidJSON is the fast scanner because it is six times as fast as nlohmann's and needs only
// headers. simdjson is faster still, but Debian has no archive of it to link statically.

// A name of our own, so that a program that links this library may use another version.
#define RAPIDJSON_NAMESPACE babelci_rapidjson
#ifdef __SSE2__
#define RAPIDJSON_SSE2
#endif
#include <rapidjson/reader.h>

namespace babelci::json {
namespace rapid = RAPIDJSON_NAMESPACE;
}  // namespace babelci::json
