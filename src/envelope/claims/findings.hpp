#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "envelope/claims/follow.hpp"

/// What can go wrong with one claim on its way along a chain.
namespace babelci::claims {

enum class Risk : std::uint8_t { none, low, medium, high };

std::string_view name(Risk risk);

struct Finding {
  enum class Kind : std::uint8_t {
    inflating,
    deflating,
    basis_shift,
    negated,
    number_changed,
    hedge_dropped
  };

  Kind kind;
  Risk risk;
  std::size_t from;  ///< The mention that it is judged against.
  std::size_t at;    ///< The mention whose sender did it, or did most of it.
  std::string explanation;
  double drift = 0;

  bool is_drift() const { return kind == Kind::inflating || kind == Kind::deflating; }
};

enum class Citation : std::uint8_t {
  nothing_new,
  untrusted,  ///< A new source, from a sender who is not trusted.
  accepted    ///< The claim is judged afresh from here.
};

struct Findings {
  std::vector<Finding> all{};
  Risk risk = Risk::none;
  /// For each mention, what its source counts for.
  std::vector<Citation> citations{};

  bool accepts(std::size_t mention) const { return citations[mention] == Citation::accepted; }
  /// The first accepted mention after this one, or else the trail's length.
  std::size_t next_accepted(std::size_t mention) const;
};

/// The senders whose word is taken when they bring a new source.
using Trusted = std::span<const std::string>;

struct AuditRule {
  std::string_view id;
  std::string_view risks;
  std::string_view fires_when;
};

/// One for each kind of finding, in the order of the enum.
std::span<const AuditRule> audit_rules();
const AuditRule& rule_of(Finding::Kind kind);

Findings judge(const Trail& trail, std::span<const envelope::Envelope* const> chain,
               Trusted trusted);

/// `after - before` to six places, so that 0.8 less 0.6 is exactly 0.2.
double score_change(double before, double after);

}  // namespace babelci::claims
