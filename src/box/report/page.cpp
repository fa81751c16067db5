#include "box/report/page.hpp"

#include "box/report/bundle.hpp"
#include "core/base/embedded.hpp"
#include "core/crypto/base64.hpp"
#include "core/crypto/sha256.hpp"
#include "core/text/text.hpp"

namespace babelci::report {
namespace {

/// JSON that cannot end the element that holds it.
std::string inert(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char c : json) {
    switch (c) {
      case '<': safe += "\\u003c"; break;
      case '>': safe += "\\u003e"; break;
      default: safe += c;
    }
  }
  return safe;
}

std::string policy_source(std::string_view text) {
  const crypto::Digest digest = crypto::sha256(text);
  return text::format("'sha256-{}'",
                      crypto::base64_encode(std::string(digest.bytes.begin(), digest.bytes.end())));
}

}  // namespace

std::string box_page(const box::Map& map, const BoxPage& page) {
  const std::string script =
      bundle({"address", "dom", "json", "messages", "values", "details", "sequence", "compare",
              "verdict", "run", "runs", "boxes", "architecture", "main"});
  std::string style;
  for (const char* const name : {"page", "diagram", "panel", "boxes", "small"}) {
    style += embedded::file(text::format("src/box/report/assets/{}.css", name));
  }
  std::erase(style, '\r');
  return text::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {}; style-src {}">
<title>Boxes · babelci</title>
<style>{}</style>
</head>
<body>
<noscript>This report needs JavaScript. It loads nothing from the network.</noscript>
<script type="application/json" id="data">{}</script>
<script type="module">{}</script>
</body>
</html>
)",
                      policy_source(script), policy_source(style), style,
                      inert(json::compact(page_data(map, page))), script);
}

}  // namespace babelci::report
