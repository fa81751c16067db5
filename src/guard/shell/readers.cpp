// Which arguments the usual programs print or send.

#include "guard/shell/effects.hpp"
#include "guard/shell/search.hpp"

namespace babelci::shell {
namespace {

struct Printer {
  std::string_view programs;
  std::string_view valued{};
  /// Its first operand is a script, unless one of these options gives that.
  std::string_view script_unless{};
  std::string_view silent_with{};
};

/// These print the files that are their operands.
constexpr Printer printers[] = {
    {"cat tac rev nl less more most bat batcat zcat bzcat xzcat strings base64 base32 expand "
     "unexpand fmt fold pr column paste join comm uniq iconv view vi vim nvim nano ed"},
    {"head tail", "-n -c --lines --bytes"},
    {"xxd od hexdump hd", "-l -s -c -n -t -A -N"},
    {"cut", "-d -f -c -b --delimiter --fields"},
    {"sort shuf", "-k -t -o -n? --key --output"},
    {"diff sdiff colordiff delta", "-U -C -x --exclude --label", "", "-q --brief"},
    {"sed gsed", "-e -f -l --expression --file", "-e -f --expression --file"},
    {"awk gawk mawk", "-f -v -F -i", "-f", "-i"},
    {"jq yq", "-f -p -o --from-file --indent", "-f --from-file", "-i --inplace"},
    {"perl ruby", "-e -E -I -M? -F? -r", "-e -E"}};

/// These send the files that are the values of their options.
constexpr Printer senders[] = {{"gh", "-F --body-file --notes-file --input"},
                               {"wget", "--post-file --body-file"}};

/// Whether a pattern such as `^[A-Z_]*=` can match nothing beyond a line's first `=`.
bool matches_only_names(std::string_view pattern) {
  if (pattern.ends_with('=')) pattern.remove_suffix(1);
  if (!pattern.starts_with('^')) return false;
  pattern.remove_prefix(pattern.starts_with("^[^=]") ? 5 : pattern.starts_with("^[^#=]") ? 6 : 1);
  return pattern.find_first_of(".=^|:SWD") == std::string_view::npos;
}

}  // namespace

bool keeps_input_to_itself(Args argv) {
  if (argv.empty()) return false;
  const std::string_view program = program_name(argv[0].text);
  if (listed("wc cksum md5 md5sum sha1sum sha256sum sha512sum shasum cmp file true", program)) {
    return true;
  }
  const std::optional<Search> search = read_search(program, after(argv, 1), "/");
  return search && search->prints != Search::Prints::lines;
}

bool hides_values(Args argv) {
  if (argv.empty() || !listed("cut awk sed grep rg", argv[0].text)) return false;
  const Options options(after(argv, 1),
                        "-d -f -e" + std::string(argv[0].text == "awk" ? " -F" : ""));
  const auto is = [&](std::string_view option, std::string_view value) {
    return options.has(option) && options.value(option)->text == value;
  };
  if (argv[0].text == "cut") return is("-d", "=") && is("-f", "1");
  const std::vector<Arg> scripts = options.has("-e") ? options.values("-e") : options.operands;
  if (scripts.empty()) return false;
  std::string script = scripts[0].text;
  std::erase(script, ' ');
  if (argv[0].text == "awk") {
    const std::size_t print = script.find("{print$1");
    return is("-F", "=") && print != std::string::npos && script.find("print") == print + 1 &&
           script.find('$', print + 8) == std::string::npos &&
           script.find(';') == std::string::npos && script.find('}', print) + 1 == script.size();
  }
  if (argv[0].text != "sed")
    return options.has("-o --only-matching") && options.values("-e").size() < 2 &&
           matches_only_names(script);
  if (script.size() < 3 || script[0] != 's' || script.find('&') != std::string::npos) return false;
  const std::string_view pattern = std::string_view(script).substr(2);
  return pattern.starts_with("=.*") || pattern.starts_with("=.+");
}

void Effects::reader(std::string_view program, Args arguments) {
  if (const Printer* const printer = row_for(printers, program)) {
    const Options options(arguments, printer->valued);
    if (options.has(printer->silent_with)) return;
    // An interpreter prints its operands only as a filter.
    if (listed("perl ruby", program) && !options.has("-p -n")) return;
    const bool has_script = !printer->script_unless.empty() && !options.has(printer->script_unless);
    add_each(after(options.operands, has_script ? 1 : 0), {.use = Use::shows});
  } else if (const Printer* const sender = row_for(senders, program)) {
    add_each(Options(arguments, sender->valued).values(sender->valued), {.use = Use::copies});
  } else if (program == "curl") {
    upload(arguments);
  } else {
    search(program, arguments);
  }
}

void Effects::search(std::string_view program, Args arguments) {
  const std::optional<Search> search = read_search(program, arguments, surroundings_.root);
  if (!search || search->prints != Search::Prints::lines) return;
  const bool takes_input = input_ != nullptr && search->places.size() == 1 &&
                           search->places[0].text == "." && program != "grep";
  if (!takes_input) add_each(search->places, {.use = Use::shows});
}

void Effects::upload(Args arguments) {
  constexpr std::string_view with_data =
      "-d -F --data --data-binary --data-ascii --data-urlencode --form --json -T --upload-file";
  for (const Options::Option& option : Options(arguments, with_data).given) {
    const std::string& value = option.value.text;
    const std::size_t field = listed("-F --form", option.name) ? value.find('=') + 1 : 0;
    if (listed("-T --upload-file", option.name)) {
      add(option.value, {.use = Use::copies});
    } else if (value[field] == '@' || (field > 0 && value[field] == '<')) {
      add({value.substr(field + 1, value.find(';') - field - 1)}, {.use = Use::copies});
    }
  }
}

}  // namespace babelci::shell
