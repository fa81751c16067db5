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

struct Findings {
  std::vector<Finding> all{};
  Risk risk = Risk::none;
};

struct AuditRule {
  std::string_view id;
  std::string_view risks;
  std::string_view fires_when;
};

/// One for each kind of finding, in the order of the enum.
std::span<const AuditRule> audit_rules();
const AuditRule& rule_of(Finding::Kind kind);

Findings judge(const Trail& trail, std::span<const envelope::Envelope* const> chain);

/// `after - before` to six places, so that 0.8 less 0.6 is exactly 0.2.
double score_change(double before, double after);

}  // namespace babelci::claims
