#include "envelope/commands/options.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/command/values.hpp"
#include "core/text/text.hpp"
#include "envelope/model/names.hpp"

namespace babelci::app {
namespace {

using envelope::Builder;
constexpr auto none = std::string_view::npos;
constexpr std::int64_t largest_count = (std::int64_t{1} << 53) - 1;

template <class Enum>
Result<Enum> named(std::string_view option, std::string_view word,
                   std::span<const std::string_view> names) {
  return static_cast<Enum>(TRY(name_index(option, word, names)));
}

/// `NAME=TEXT`.
template <class Enum>
Result<std::pair<Enum, std::string>> named_text(std::string_view option, const std::string& given,
                                                std::span<const std::string_view> names) {
  const std::size_t equals = given.find('=');
  if (equals == none) {
    return refusal(
        option, given,
        text::format("Write NAME=TEXT, where NAME is one of: {}.", text::join(names, ", ")));
  }
  return std::pair(TRY(named<Enum>(option, given.substr(0, equals), names)),
                   given.substr(equals + 1));
}

/// `TEXT=SCORE` or `TEXT=SCORE#ID`. The text may hold any character.
Result<envelope::Claim> read_claim(std::string_view option, const std::string& given) {
  const std::size_t equals = given.rfind('=');
  const std::string tail = equals == none ? "" : given.substr(equals + 1);
  const std::size_t hash = tail.find('#');
  const std::optional<double> score = number_in(tail.substr(0, hash), 0, 1);
  if (!score || equals == 0) {
    return refusal(option, given,
                   "Write TEXT=SCORE with a score from 0 to 1, such as 'The disk is full=0.7'.");
  }
  envelope::Claim claim{given.substr(0, equals), *score};
  if (hash != none) claim.id = tail.substr(hash + 1);
  return claim;
}

Status add_claims(const Arguments& arguments, Builder& builder) {
  for (const std::string_view option : {"--source", "--decay"}) {
    if (!arguments.has(option) || gives_claims(arguments)) continue;
    return Error{text::format("{} is for the claims that options give, and there are none", option),
                 text::format("Give each claim in the JSON its own \"{}\".", option.substr(2))};
  }
  for (std::size_t basis = 0; basis < std::size(claim_options); ++basis) {
    for (const std::string& given : arguments.values(claim_options[basis])) {
      envelope::Claim claim = TRY(read_claim(claim_options[basis], given));
      claim.basis = static_cast<envelope::Basis>(basis);
      claim.decay = arguments.value("--decay");
      claim.source = arguments.value("--source");
      builder.claim(std::move(claim));
    }
  }
  return {};
}

Status add_grounds(const Arguments& arguments, Builder& builder) {
  for (const std::string_view option : {"--ground", "--overridable"}) {
    for (const std::string& given : arguments.values(option)) {
      const auto ground =
          TRY(named_text<envelope::Authority>(option, given, envelope::authority_names));
      builder.ground({ground.second, ground.first, option == "--overridable"});
    }
  }
  return {};
}

Status add_affect(const Arguments& arguments, Builder& builder) {
  envelope::Affect affect;
  for (const auto& [option, field] :
       {std::pair("--expansion", &affect.expansion), std::pair("--activation", &affect.activation),
        std::pair("--certainty", &affect.certainty)}) {
    if (!arguments.has(option)) continue;
    const std::optional<double> number = number_in(arguments[option], -1, 1);
    if (!number) return refusal(option, arguments[option], "Give a number from -1 to 1.");
    *field = *number;
    builder.affect(affect);
  }
  return {};
}

Status add_trajectory(const Arguments& arguments, Builder& builder) {
  if (!arguments.has("--trajectory")) {
    if (!arguments.has("--duration") && !arguments.has("--prior-handoffs")) return {};
    return Error{"--duration and --prior-handoffs describe a trajectory",
                 "Add --trajectory DIRECTION=TEXT."};
  }
  const auto trend = TRY(named_text<envelope::Direction>("--trajectory", arguments["--trajectory"],
                                                         envelope::direction_names));
  const auto prior = TRY(arguments.integer("--prior-handoffs", 0, largest_count));
  builder.trajectory({trend.second, trend.first, arguments.value("--duration"), prior});
  return {};
}

}  // namespace

bool gives_claims(const Arguments& arguments) {
  return std::any_of(std::begin(claim_options), std::end(claim_options),
                     [&](std::string_view option) { return arguments.has(option); });
}

Result<envelope::Envelope> envelope_from_options(const Arguments& arguments) {
  const auto given = [&](std::string_view option) { return arguments.value(option).value_or(""); };
  const auto seq = TRY(arguments.integer("--seq", 0, largest_count));
  Builder builder(given("--sender"), given("--recipient"));
  builder.chain(given("--chain"), seq.value_or(0))
      .at(given("--timestamp"))
      .payload(given("--payload"));
  if (const auto word = arguments.value("--intent")) {
    builder.intent(TRY(named<envelope::Intent>("--intent", *word, envelope::intent_names)));
  }
  if (const auto word = arguments.value("--register")) {
    builder.audience(TRY(named<envelope::Register>("--register", *word, envelope::register_names)));
  }
  for (const auto add : {add_claims, add_grounds, add_affect, add_trajectory}) {
    TRY(add(arguments, builder));
  }
  return builder.draft();
}

}  // namespace babelci::app
