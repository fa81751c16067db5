#include "envelope/claims/lexicon.hpp"

#include <unordered_map>

#include "core/text/text.hpp"

namespace babelci::claims {
namespace {

struct RoleRow {
  Role role;
  std::string_view words;
};

constexpr RoleRow roles[] = {
    {Role::filler,
     "a an the this these those it its they them their we us our you your he him his she her i my "
     "of in on at to for from by as into onto over per via than then there here also too very "
     "quite really just only still already now currently some any all each every such so up out "
     "be been being having within across through during between both own more most much many "
     "confirmed confirms verified proven definitely certainly clearly indeed actually exactly "
     "someone somebody something according said says say de la le les el los las un une una der "
     "das den ein eine du des il"},
    {Role::auxiliary,
     "is are was were am has have had do does did will shall must can would should remains remain "
     "ist sind est sont es"},
    {Role::hedge,
     "likely probably possibly perhaps maybe presumably apparently seemingly reportedly allegedly "
     "supposedly arguably potentially potential possible probable approximately approx roughly "
     "estimated expected projected predicted suspected rumored rumoured believed assumed "
     "unconfirmed unverified tentatively think believe suspect ~ ≈"},
    {Role::modal, "may might could seem seems seemed appear appears appeared suggest suggests"},
    {Role::about, "about around nearly almost circa"},
    {Role::negator,
     "not no never none neither nobody nothing without cannot non unable unlikely lack lacks "
     "lacked nicht kein keine pas nunca nao не нет"},
    {Role::absent, "missing absent lacking"},
    {Role::conjunction, "and or nor but yet that which who with though although however , ."},
    {Role::subordinator,
     "if unless when whenever because since due owing after before until while whereas despite "
     "following"},
    {Role::calendar,
     "january february march april june july august september october november december monday "
     "tuesday wednesday thursday friday saturday sunday"},
    {Role::numbered,
     "number version release phase stage step level tier item line page section chapter room floor "
     "building gate unit site zone group type model batch lot order ticket issue case node server "
     "port shard route flight"},
};

/// Words that say the same, then words that say the reverse. The first stands for them all.
struct MeaningRow {
  bool is_verb;
  std::string_view same;
  std::string_view reverse{};
};

constexpr MeaningRow meanings[] = {
    {true,
     "rise rises rose risen rising increase increases increased increasing grow grows grew grown "
     "growing growth climb climbs climbed climbing jumped raise raises raised raising "
     "surged soared spiked",
     "fall falls fell fallen falling decrease decreases decreased decreasing drop drops dropped "
     "dropping decline declines declined declining shrink shrinks shrank shrunk shrinking reduce "
     "reduces reduced reducing reduction lowers lowered slipped dipped plunged"},
    {true, "pass passes passed passing succeed succeeds succeeded successful",
     "fail fails failed failing failure failures"},
    {true, "improve improves improved improving improvement", "worsen worsens worsened worsening"},
    {true, "accept accepts accepted approve approves approved approval",
     "reject rejects rejected rejection"},
    {true, "allow allows allowed permitted", "forbid forbids forbidden prohibited"},
    {true, "enable enables enabled", "disable disables disabled"},
    {true, "include includes included", "exclude excludes excluded"},
    {false, "high higher highest", "low lower lowest"},
    {false, "above exceed exceeds exceeded exceeding", "below beneath"},
    {false, "ahead", "behind"},
    {false, "strong stronger", "weak weaker"},
    {false, "cheap cheaper", "expensive"},
    {false, "good better best", "bad worse worst"},
    {false, "fast faster fastest", "slow slower slowest"},
    {false, "true", "false"},
    {false, "online", "offline"},
    {false, "positive", "negative"},
    {false, "valid", "invalid"},
    {false, "correct", "incorrect"},
    {false, "complete", "incomplete"},
    {false, "secure", "insecure"},
    {false, "accurate", "inaccurate"},
    {false, "consistent", "inconsistent"},
    {false, "compatible", "incompatible"},
    {false, "sufficient enough", "insufficient"},
    {false, "effective", "ineffective"},
    {false, "eligible", "ineligible"},
    {false, "active", "inactive"},
    {false, "legal", "illegal"},
    {false, "day daily"},
    {false, "week weekly"},
    {false, "month monthly"},
    {false, "year yearly annual annually"},
    {true, "cause causes caused causing"},
    {false, "affect affects affected affecting impact impacts impacted impacting"},
    {false, "leave leaves leaving depart departs departed departing departure departures"},
    {true, "need needs needed require requires required"},
    {true, "start starts started begin begins began begun"},
    // Irregular verbs, which a stemmer cannot bring together.
    {true, "lose lost loses losing loss"},
    {true, "pay paid pays"},
    {true, "sell sold sells"},
    {true, "buy bought buys purchase purchased"},
    {true, "take took taken takes"},
    {true, "make made makes"},
    {true, "give gave given gives"},
    {true, "go went gone goes"},
    {true, "find found finds"},
    {true, "send sent sends"},
    {true, "spend spent spends"},
    {true, "run ran runs"},
    {true, "break broke broken breaks"},
    {true, "write wrote written writes"},
    {true, "hold held holds"},
    {true, "meet met meets"},
    {true, "win won wins"},
    {true, "steal stole stolen steals"},
    {true, "see saw seen sees"},
    {true, "withdraw withdrew withdrawn withdraws"},
    {true, "drive drove driven drives"},
    {true, "build built"},
    {true, "keep kept keeps"},
    {true, "choose chose chosen chooses"},
    {true, "get got gets"},
    {true, "acquire acquires acquired acquiring acquisition acquisitions"},
    {true, "die dies died dying dead death deaths"},
    {true, "lead led"},
    {true, "bring brought"},
    {true, "catch caught"},
    {true, "come came"},
    {true, "know knew known"},
    {true, "show shown showed shows"},
    {true, "tell told"},
    {true, "throw threw thrown"},
    {true, "fly flew flown"},
    {true, "freeze froze frozen"},
    {true, "shoot shot"},
    {true, "strike struck"},
    {false, "child children kid kids"},
    {false, "person people"},
    {false, "man men"},
    {false, "woman women"},
    {false, "big bigger biggest large larger largest"},
    {false, "small smaller smallest little"},
};

struct MeasureRow {
  Role role;
  double value;
  std::string_view head;
  std::string_view words;
};

constexpr MeasureRow measure_rows[] = {
    {Role::scale, 12, {}, "dozen"},
    {Role::scale, 1e2, {}, "hundred"},
    {Role::scale, 1e3, {}, "thousand k"},
    {Role::scale, 1e6, {}, "million mn"},
    {Role::scale, 1e9, {}, "billion bn"},
    {Role::scale, 1e12, {}, "trillion"},
    {Role::unit, 1, "percent", "% percent pct"},
    {Role::unit, 1, "times", "x times fold"},
    {Role::unit, 1, "dollar", "$ dollar dollars usd"},
    {Role::unit, 1, "euro", "€ euro euros eur"},
    {Role::unit, 1, "pound", "£ pound pounds gbp"},
    {Role::unit, 1, "yen", "¥ yen jpy"},
    {Role::unit, 1e-3, "second", "ms millisecond milliseconds"},
    {Role::unit, 1, "second", "s sec secs second seconds"},
    {Role::unit, 60, "second", "min mins minute minutes"},
    {Role::unit, 3600, "second", "h hr hrs hour hours"},
    {Role::unit, 86400, "second", "days"},
    {Role::unit, 604800, "second", "weeks"},
    {Role::unit, 2629800, "second", "month months"},
    {Role::unit, 31557600, "second", "year years yr yrs"},
    {Role::unit, 1e3, "byte", "kb kib kilobytes"},
    {Role::unit, 1e6, "byte", "mb mib megabytes"},
    {Role::unit, 1e9, "byte", "gb gib gigabytes"},
    {Role::unit, 1e12, "byte", "tb tib terabytes"},
    {Role::unit, 1e-3, "gram", "mg milligrams"},
    {Role::unit, 1, "gram", "g gram grams"},
    {Role::unit, 1e3, "gram", "kg kilograms"},
    {Role::unit, 1e-3, "metre", "mm millimetres millimeters"},
    {Role::unit, 1e-2, "metre", "cm centimetres centimeters"},
    {Role::unit, 1, "metre", "metres meters"},
    {Role::unit, 1e3, "metre", "km kilometres kilometers"},
    // These two also name things: "3 day delay", but "day 3".
    {Role::numbered, 86400, "second", "day"},
    {Role::numbered, 604800, "second", "week"},
};

constexpr std::string_view numerals =
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";

using Senses = std::unordered_map<std::string_view, Sense>;

Senses gather() {
  Senses senses(1024);
  const auto add = [&](std::string_view words, const Sense& sense) {
    for (const std::string_view word : text::split(words, ' ')) {
      if (!word.empty()) senses[word] = sense;
    }
  };
  for (const RoleRow& row : roles) add(row.words, {row.role});
  for (const MeaningRow& row : meanings) {
    const std::string_view head = row.same.substr(0, row.same.find(' '));
    add(row.same, {.head = head, .is_verb = row.is_verb});
    add(row.reverse, {.head = head, .opposite = true, .is_verb = row.is_verb});
  }
  for (const MeasureRow& row : measure_rows) {
    add(row.words, {.role = row.role, .head = row.head, .value = row.value});
  }
  double value = 0;
  for (const std::string_view word : text::split(numerals, ' ')) {
    add(word, {.role = Role::numeral, .value = value});
    value += value < 20 ? 1 : 10;
  }
  return senses;
}

}  // namespace

const Sense& look_up(std::string_view word) {
  static const Senses senses = gather();
  static constexpr Sense plain;
  const auto found = senses.find(word);
  return found == senses.end() ? plain : found->second;
}

}  // namespace babelci::claims
