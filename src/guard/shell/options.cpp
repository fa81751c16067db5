#include "guard/shell/options.hpp"

#include <algorithm>

#include "guard/shell/syntax.hpp"

namespace babelci::shell {

bool listed(std::string_view list, std::string_view word) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  for (std::size_t at = list.find(word); at != std::string_view::npos;
       at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool is_option(std::string_view word) { return word.size() > 1 && word[0] == '-'; }

std::string_view program_name(std::string_view word) {
  std::string_view name = base_name(word);
  if (name.ends_with(".exe") || name.ends_with(".cmd")) name.remove_suffix(4);
  return name;
}

std::string Arg::spelling() const {
  if (!source.empty()) return source;
  std::string spelt;
  for (const char& c : text) spelt += c == hole ? "$..." : std::string_view(&c, 1);
  return spelt;
}

Arg tail_of(const Arg& arg, std::size_t offset) {
  return {.text = arg.text.substr(std::min(offset, arg.text.size())), .derived = arg.derived};
}

Args after(Args arguments, std::size_t count) {
  return arguments.subspan(std::min(count, arguments.size()));
}

std::optional<Args> after_dashes(Args arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].text == "--") return after(arguments, i + 1);
  }
  return std::nullopt;
}

bool is_some_below(const Arg& arg) { return arg.selection && !arg.selection->picks_everything(); }

Arg joined(Args words) {
  Arg whole{.text = {}, .wholly_derived = true};
  for (const Arg& word : words) {
    whole.text.append(&word == words.data() ? "" : " ").append(word.text);
    if (is_some_below(word)) whole.text += {'/', hole};
    whole.wholly_derived = whole.wholly_derived && word.wholly_derived;
  }
  return whole;
}

Options::Options(Args arguments, std::string_view valued, Order order) {
  constexpr std::size_t longest_cluster = 64;
  bool ended = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Arg& arg = arguments[i];
    const auto next = [&] { return ++i < arguments.size() ? arguments[i] : Arg(); };
    if (ended || !is_option(arg.text)) {
      operands.push_back(arg);
      ended = ended || order == Order::before_operands;
    } else if (arg.text == "--") {
      ended = true;
    } else if (const std::size_t equals = arg.text.find('='); arg.text.starts_with("--")) {
      const bool detached = equals == std::string::npos;
      given.push_back({arg.text.substr(0, equals), !detached ? tail_of(arg, equals + 1)
                                                   : listed(valued, arg.text) ? next()
                                                                              : Arg()});
    } else {
      for (std::size_t letter = 1; letter < std::min(arg.text.size(), longest_cluster); ++letter) {
        Option& option = given.emplace_back(Option{{'-', arg.text[letter]}, {}});
        const bool required = listed(valued, option.name);
        if (!required && !listed(valued, option.name + "?")) continue;
        option.value =
            required && letter + 1 == arg.text.size() ? next() : tail_of(arg, letter + 1);
        break;
      }
    }
  }
}

const Arg* Options::value(std::string_view names) const {
  const auto found = std::find_if(given.rbegin(), given.rend(),
                                  [&](const Option& option) { return listed(names, option.name); });
  return found == given.rend() ? nullptr : &found->value;
}

std::vector<Arg> Options::values(std::string_view names) const {
  std::vector<Arg> all;
  for (const Option& option : given) {
    if (listed(names, option.name)) all.push_back(option.value);
  }
  return all;
}

}  // namespace babelci::shell
