#include "box/contract/formats.hpp"

#include <algorithm>

#include "box/contract/pattern.hpp"
#include "core/base/timestamp.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

struct Part {
  std::string_view name;
  std::string_view pattern;
};

/// What the formats are made of. Each may use those after it.
constexpr Part grammar[] = {
    {"<uri>", "<scheme>:(<authority><path>|/?(<pchar>+<path>)?)<tail>"},
    {"<relative>", "(<authority><path>|/(<pchar>+<path>)?|((<char>|@)+<path>)?)<tail>"},
    {"<authority>", R"(//((<char>|:)*@)?(\[(<ipv6>|v[\dA-Fa-f]+\.(<char>|:)+)\]|<char>*)(:\d*)?)"},
    {"<tail>", R"((\?(<pchar>|[/?])*)?(#(<pchar>|[/?])*)?)"},
    {"<path>", "(/<pchar>*)*"},
    {"<pchar>", "(<char>|[:@])"},
    {"<char>", R"(([\w.~!$&'()*+,;=<wide>-]|%[\dA-Fa-f]{2}))"},
    {"<scheme>", R"([A-Za-z][A-Za-z\d+.-]*)"},
    {"<email>",
     R"((<atom>(\.<atom>)*|"([ !#-\[\]-~]|\\[ -~])*")@(<host>|\[(<ipv4>|IPv6:<ipv6>)\]))"},
    {"<atom>", R"([\w!#$%&'*+/=?^`{|}~<wide>-]+)"},
    {"<host>", R"(<label>(\.<label>)*)"},
    {"<label>", R"([A-Za-z\d<wide>]([A-Za-z\d<wide>-]{0,61}[A-Za-z\d<wide>])?)"},
    {"<ipv6>",
     "((<h>:){6}<ls>|::(<h>:){5}<ls>|(<h>)?::(<h>:){4}<ls>|((<h>:)?<h>)?::(<h>:){3}<ls>|"
     "((<h>:){0,2}<h>)?::(<h>:){2}<ls>|((<h>:){0,3}<h>)?::<h>:<ls>|((<h>:){0,4}<h>)?::<ls>|"
     "((<h>:){0,5}<h>)?::<h>|((<h>:){0,6}<h>)?::)"},
    {"<ls>", "(<h>:<h>|<ipv4>)"},
    {"<h>", R"([\dA-Fa-f]{1,4})"},
    {"<ipv4>", R"(<byte>(\.<byte>){3})"},
    {"<byte>", R"((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d))"},
    {"<uuid>", R"([\dA-Fa-f]{8}(-[\dA-Fa-f]{4}){3}-[\dA-Fa-f]{12})"},
    {"<date>", R"(\d{4}-\d\d-\d\d)"},
    {"<time>", R"(([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d))"},
    {"<pointer>", "(/([^~/]|~[01])*)*"},
};

/// `text` starts with the digits of a date.
bool day_exists(std::string_view text) {
  // The calendar repeats every 400 years, and the reader has no year 0.
  std::string date(text.substr(0, 10));
  if (date.starts_with("0000")) date[0] = '2';
  return read_timestamp(date).has_value();
}

bool has_a_unit(std::string_view duration) {
  return !duration.ends_with('P') && !duration.ends_with('T');
}
bool is_short_enough(std::string_view host) { return host.size() <= 253; }
bool compiles(std::string_view source) { return static_cast<bool>(Pattern::compile(source)); }

enum class Letters : std::uint8_t { ascii, any };

struct Format {
  std::string_view names;  ///< Between spaces.
  std::string_view pattern{};
  bool (*also)(std::string_view) = nullptr;
  Letters letters = Letters::ascii;
};

constexpr Format formats[] = {
    {"date", "<date>", day_exists},
    {"time", "<time>"},
    {"date-time", "<date>[Tt]<time>", day_exists},
    // With the sign and the fraction that Pydantic and Zod write.
    {"duration", R"(-?P(\d+W|(\d+Y)?(\d+M)?(\d+D)?(T(\d+H)?(\d+M)?(\d+([.,]\d+)?S)?)?))",
     has_a_unit},
    {"email", "<email>"},
    {"idn-email", "<email>", nullptr, Letters::any},
    {"hostname", R"(<host>\.?)", is_short_enough},
    {"idn-hostname", R"(<host>\.?)", nullptr, Letters::any},
    {"ipv4", "<ipv4>"},
    {"ipv6", "<ipv6>"},
    {"ipvanyaddress", "<ipv4>|<ipv6>"},
    {"ipv4network ipv4interface", R"(<ipv4>(/[\d.]+)?)"},
    {"ipv6network ipv6interface", R"(<ipv6>(/\d+)?)"},
    {"ipvanynetwork ipvanyinterface", R"((<ipv4>|<ipv6>)(/[\d.]+)?)"},
    {"uri", "<uri>"},
    {"uri-reference", "<uri>|<relative>"},
    {"iri url", "<uri>", nullptr, Letters::any},
    {"iri-reference", "<uri>|<relative>", nullptr, Letters::any},
    {"uri-template", R"(([^{}]|\{[^{}]+\})*)"},
    {"uuid uuid1 uuid3 uuid4 uuid5 uuid6 uuid7 uuid8", "<uuid>"},
    {"json-pointer", "<pointer>"},
    {"relative-json-pointer", R"((0|[1-9]\d*)(#|<pointer>))"},
    {"jwt", R"([\w-]+\.[\w-]+\.[\w-]*)"},
    {"base64 byte", R"([A-Za-z\d+/\r\n]*={0,2}\n?)"},
    {"base64url", R"([\w-]*={0,2})"},
    {"regex", {}, compiles},
    // These say what a value is for, or how wide a number is, and rule out no text.
    {"binary password path file-path directory-path json-string name-email multi-host-uri color "
     "phone zoneinfo fraction decimal float double int32 int64 uint8 uint16 uint32 uint64"},
};

const Format* format_named(std::string_view name) {
  for (const Format& format : formats) {
    const std::vector<std::string_view> names = text::split(format.names, ' ');
    if (std::find(names.begin(), names.end(), name) != names.end()) return &format;
  }
  return nullptr;
}

void substitute(std::string& pattern, const Part& part) {
  for (std::size_t at = pattern.find(part.name); at != std::string::npos;
       at = pattern.find(part.name, at)) {
    pattern.replace(at, part.name.size(), part.pattern);
  }
}

}  // namespace

bool is_known_format(std::string_view name) { return format_named(name) != nullptr; }

Result<TextTest> format_test(std::string_view name) {
  const Format* const format = format_named(name);
  if (format == nullptr) return TextTest();
  if (format->pattern.empty()) return TextTest(format->also);
  std::string source = text::format("^({})$", format->pattern);
  for (const Part& part : grammar) substitute(source, part);
  substitute(source, {"<wide>", format->letters == Letters::any ? R"(\u00A0-\u{10FFFF})" : ""});
  const Pattern pattern = TRY(Pattern::compile(source));
  return TextTest([pattern, also = format->also](std::string_view text) {
    return pattern.is_found_in(text) && (also == nullptr || also(text));
  });
}

}  // namespace babelci::box
