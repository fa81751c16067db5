#include "envelope/claims/unspaced.hpp"

#include <algorithm>
#include <optional>

#include "core/text/utf8.hpp"
#include "envelope/claims/tokens.hpp"

namespace babelci::claims {
namespace {

struct Marker {
  std::string_view text;
  std::optional<Piece::Kind> kind{};  ///< None for a filler.
};

using enum Piece::Kind;

/// The first that fits is taken, so a longer marker comes before its own beginning.
constexpr Marker markers[] = {
    {"可能性", hedge},
    {"可能", hedge},
    {"也许", hedge},
    {"大概", hedge},
    {"大约", hedge},
    {"似乎", hedge},
    {"おそらく", hedge},
    {"かもしれません", hedge},
    {"かもしれない", hedge},
    {"อาจ", hedge},
    {"没有", denies_next},
    {"没", denies_next},
    {"沒有", denies_next},
    {"不", denies_next},
    {"ไม่", denies_next},
    {"ません", denies_previous},
    {"ない", denies_previous},
    {"なかった", denies_previous},
    {"않", denies_previous},
    {"已经"},
    {"已"},
    {"的"},
    {"了"},
    {"是"},
    {"很"},
};

/// Korean joins particles and polite endings to the word before them.
std::string_view without_korean_ending(std::string_view word) {
  for (const std::string_view ending : {"습니다", "입니다", "합니다", "에서", "다", "가", "이",
                                        "는", "은", "를", "을", "의", "에"}) {
    if (word.size() > ending.size() && word.ends_with(ending)) {
      return word.substr(0, word.size() - ending.size());
    }
  }
  return word;
}

}  // namespace

std::vector<Piece> cut_unspaced(std::string_view run) {
  run = without_korean_ending(run);
  std::vector<Piece> pieces;
  std::string_view previous;
  bool is_paired = false;
  const auto end_stretch = [&] {
    if (!previous.empty() && !is_paired) pieces.push_back({pair, std::string(previous)});
    previous = {};
    is_paired = false;
  };
  while (!run.empty()) {
    const Marker* const marker =
        std::find_if(std::begin(markers), std::end(markers),
                     [&](const Marker& m) { return run.starts_with(m.text); });
    const bool is_marker = marker != std::end(markers);
    const utf8::Decoded next = utf8::decode(run);
    const std::string_view taken = is_marker ? marker->text : run.substr(0, next.size);
    run.remove_prefix(taken.size());
    // Hiragana mostly spells particles and endings.
    if (is_marker || is_hiragana(next.code)) {
      end_stretch();
      if (is_marker && marker->kind) pieces.push_back({*marker->kind, std::string(taken)});
      continue;
    }
    is_paired = !previous.empty();
    if (is_paired) pieces.push_back({pair, std::string(previous).append(taken)});
    previous = taken;
  }
  end_stretch();
  return pieces;
}

}  // namespace babelci::claims
