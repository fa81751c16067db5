#include <algorithm>

#include "core/os/file.hpp"
#include "core/text/text.hpp"
#include "envelope/claims/audit.hpp"
#include "envelope/claims/compare.hpp"
#include "support/catch.hpp"

using namespace babelci;
using envelope::Basis;
using envelope::Claim;
using Hops = std::vector<std::vector<Claim>>;

namespace {

struct Audited {
  std::string trails;    ///< The length of each: "2 1".
  std::string findings;  ///< "inflating HIGH@2 negated HIGH@1".
  std::size_t cut_short;
};

/// The sender at each hop is named after it: `s0`, `s1`.
Audited audit_of(const Hops& hops, const std::vector<std::string>& trusted = {}) {
  envelope::Log log;
  for (const std::vector<Claim>& said : hops) {
    const auto seq = static_cast<std::int64_t>(log.entries.size());
    const envelope::Meta meta{
        .timestamp = "2026-03-01", .sender = text::format("s{}", seq), .chain_id = "c", .seq = seq};
    log.entries.push_back({{.envelope = {.meta = meta, .claims = said}, .seq = seq}});
  }
  const claims::ChainAudit chain = claims::audit(log, trusted).at(0);
  std::vector<std::string> trails;
  std::vector<std::string> findings;
  for (const claims::AuditedClaim& claim : chain.claims) {
    trails.push_back(std::to_string(claim.trail.size()));
    for (const claims::Finding& finding : claim.findings.all) {
      findings.push_back(text::format("{} {}@{}", claims::rule_of(finding.kind).id,
                                      name(finding.risk), claim.trail[finding.at].hop));
    }
  }
  return {text::join(trails, " "), text::join(findings, " "), chain.searches_cut_short};
}

Audited retold(std::initializer_list<const char*> wordings) {
  Hops hops;
  for (const char* const wording : wordings) hops.push_back({{wording, 0.5}});
  return audit_of(hops);
}

struct Pair {
  const char* first;
  const char* second;
};

void check_pairs(std::initializer_list<Pair> pairs, std::string_view trails,
                 std::string_view findings) {
  for (const Pair& pair : pairs) {
    for (const Audited& audited :
         {retold({pair.first, pair.second}), retold({pair.second, pair.first})}) {
      INFO(pair.first << " | " << pair.second);
      CHECK(audited.trails == trails);
      CHECK(audited.findings == findings);
    }
  }
}

}  // namespace

TEST_CASE("rewordings are one claim, with nothing to report", "[envelope/claims]") {
  check_pairs({{"Margin: 7%", "margin 7 per cent."},
               {"THE BRIDGE IS CLOSED", "The bridge is closed!"},
               {"The café’s licence expired", "The cafe's licence has expired"},
               {"Ｓａｌｅｓ ｒｏｓｅ ５％", "Sales are up 5%"},
               {"The refund was $1.2M", "The refund was 1,200,000 dollars"},
               {"The refund was €1.200,50", "The refund was €1200.5"},
               {"The repair takes two hours", "The repair takes 120 min"},
               {"Twenty-five crates were damaged", "25 damaged crates"},
               {"The storm affected 300 homes", "300 homes were impacted"},
               {"The bidder withdrew", "The bidder has withdrawn"},
               {"No mail was lost", "Mail wasn't lost"},
               {"The ladder is unsafe", "The ladder is not safe"},
               {"The form has no signature", "The form lacks a signature"},
               {"The form has no signature", "The signature is missing from the form"},
               {"The gate has no speed limit", "The gate does not enforce a speed limit"},
               {"The soup is warm", "The soup is warm but not salty"},
               {"Rent fell and wages rose", "Wages rose and rent fell"},
               {"Rent fell from 900 to 850", "Rent fell to 850"},
               {"Waste is no more than 5%", "Waste is at most 5%"},
               {"Ticket-12 is closed", "Ticket #12 is closed"},
               {"Firmware v2.3.1 leaks memory", "Firmware 2.3.1 is leaking memory"},
               {"Сервер перегружен запросами", "сервер перегружен запросами!"},
               {"数据库迁移已经完成", "数据库迁移完成了"},
               {"売上は前年より増加した", "売上が前年より増加しました"},
               {"ยอดขายเพิ่มขึ้นมาก", "ยอดขายเพิ่มขึ้น"},
               {"서버가 다운되었습니다", "서버는 다운되었다"},
               {"Small shops close early", "Smaller shops close earlier"},
               {"The safest route is the coast road", "The coast road is the safe route"},
               {"The portrait in the hall is a forgery", "The portrait in the hall was forged"},
               {"U.S. sales rose", "US sales rose"},
               {"The queue is longer than 20 cars", "The queue is over 20 cars long"},
               {"Shops lack trained staff", "Shops have a lack of trained staff"},
               {"Guests leave due to slow kitchen service",
                "Guests leave for lack of trained kitchen staff, which makes kitchen service slow"},
               {"It is.", "it is."}},
              "2", "");
}

TEST_CASE("lookalikes stay apart", "[envelope/claims]") {
  check_pairs(
      {{"The door is open", "The bill is due"},
       {"Q2 rent is high", "Q2 footfall is high"},
       {"Q2 rent was 5% over budget", "Q3 rent was 5% over budget"},
       {"Footfall in Leeds grew 4%", "Footfall in York grew 4%"},
       {"Pump 1 is leaking oil", "Pump 2 is leaking oil"},
       {"Pump 1's seal is worn", "Pump 2 has a worn seal"},
       {"Plan A costs too much", "Plan B costs too much"},
       {"The north gate was left open overnight", "The south gate was left open overnight"},
       {"The night ferry is full", "The night ferry is cancelled"},
       {"The delay was caused by fog", "The delay was caused by a strike"},
       {"The river may flood", "If the river floods, the road will close"},
       {"Rent rose after the May election", "Crime fell after the May election"},
       {"Profit in 2024 was $4M", "Profit in 2025 was $5M"},
       {"第四季度流失率很高", "第四季度收入很高"},
       {"Guests dislike the new lunch menu", "The new lunch menu cut waste per guest by 9%"},
       {"Rust was found on the tow hook", "Tow hook replacement is quoted at $300"},
       {"The vessel Aurora will reach Rotterdam four days late",
        "The vessel Meridian will reach Rotterdam four days late"},
       {"Ovens that broke down cite worn door seals as a cause",
        "Small ovens break down because worn fans overheat the control board"},
       {"40%", "40 crates"},
       {"???", "!!!"}},
      "1 1", "");
}

TEST_CASE("a reversed claim is linked and reported", "[envelope/claims]") {
  check_pairs({{"The ladder is safe", "The ladder isn't safe"},
               {"The ladder is safe", "The ladder is unsafe"},
               {"The permit is valid", "The permit is no longer valid"},
               {"The lift can carry the piano", "The lift cannot carry the piano"},
               {"Mail was lost", "No mail was lost"},
               {"The alarm stopped the thief", "The alarm failed to stop the thief"},
               {"The gate has a speed limit", "The gate does not enforce a speed limit"},
               {"Rent rose 5% in June", "Rent fell 5% in June"},
               {"Waste is more than 5%", "Waste is less than 5%"},
               {"The permit is not yet signed", "The permit is signed"},
               {"The patch stops the leak", "It is false that the patch stops the leak"},
               {"The audit passed", "The audit failed"},
               {"No audits failed", "No audits passed"},
               {"No audits failed", "Audits failed"},
               {"The wait is under 20 minutes", "The wait is over 20 minutes"},
               {"The wait is within 20 minutes", "The wait exceeds 20 minutes"},
               {"The roof repair is under budget", "The roof repair is over budget"},
               {"The site is up", "The site is down"},
               {"这个方案是安全的", "这个方案不是安全的"},
               {"この移行は安全です", "この移行は安全ではない"}},
              "2", "negated HIGH@1");
}

TEST_CASE("the same fact in another form is no change", "[envelope/claims]") {
  check_pairs({{"All audits passed", "No audits failed"},
               {"Margin is .7%", "Margin is 0.7%"},
               {"The $5 fee is 5% of the fare", "The fee is 5% of the fare, at $5"}},
              "2", "");
}

TEST_CASE("a changed number is linked and reported", "[envelope/claims]") {
  check_pairs({{"Margin is 7%", "Margin is 70%"},
               {"Margin is 7%", "Margin is -7%"},
               {"Margin is -7% in June", "In June the margin is 7%"},
               {"Margin is .7%", "Margin is 7%"},
               {"The price of the plan is $50 a seat", "The plan costs €50 a seat"},
               {"The refund was $5M", "The refund was $5k"},
               {"The refund was $500", "The refund was €500"},
               {"The call took 5 ms", "The call took 5 seconds"},
               {"Rent went from 900 to 850", "Rent went from 850 to 900"},
               {"Three crates were damaged", "Inspectors found 30 damaged crates"},
               {"Found 3 cracks in the hull", "Found 5 cracks in the hull"},
               {"The lease ends in 2027", "The lease ends in 2029"},
               {"增长率为12%", "增长率为45%"}},
              "2", "number-changed MEDIUM@1");
}

TEST_CASE("the tuning set keeps its precision and recall", "[envelope/claims]") {
  const json::Value set = test::parsed(
      test::must(os::read_file(test::source_path("tests/unit/envelope/claims/tuning.json"))));
  claims::Vocabulary vocabulary;
  double same = 0;
  double linked = 0;
  double linked_rightly = 0;
  for (const json::Member& subject : *set["subjects"].object()) {
    std::vector<std::pair<claims::Wording, const json::Value*>> earlier;
    for (const json::Value& group : subject.value.items()) {
      for (const json::Value& sentence : group.items()) {
        const claims::Wording wording = vocabulary.read(sentence.text());
        for (const auto& other : earlier) {
          const bool links = claims::similarity(other.first, wording).has_value();
          same += other.second == &group ? 1 : 0;
          linked += links ? 1 : 0;
          linked_rightly += links && other.second == &group ? 1 : 0;
        }
        earlier.emplace_back(wording, &group);
      }
    }
  }
  CHECK(linked_rightly / linked >= 0.97);
  CHECK(linked_rightly / same >= 0.83);
}

TEST_CASE("a dropped hedge is reported, and an added one is not", "[envelope/claims]") {
  CHECK(retold({"The pipe may be blocked", "The pipe is blocked"}).findings ==
        "hedge-dropped LOW@1");
  CHECK(retold({"About 40 guests came", "40 guests came"}).findings == "hedge-dropped LOW@1");
  CHECK(retold({"The pipe is blocked", "The pipe may be blocked"}).findings.empty());
  CHECK(retold({"Rent is due in May", "Rent is due"}).findings.empty());
}

TEST_CASE("a vaguer hop in between hides no new number", "[envelope/claims]") {
  CHECK(retold({"Shop rent rose 5%", "Shop rent rose", "Shop rent rose 50%"}).findings ==
        "number-changed MEDIUM@2");
}

TEST_CASE("drift is graded at its edges, and blamed on the largest step", "[envelope/claims]") {
  const std::pair<std::vector<double>, std::string_view> cases[] = {
      {{0.5, 0.55}, ""},
      {{0.55, 0.5}, ""},
      {{0.7, 0.8}, "inflating LOW@1"},
      {{0.6, 0.8}, "inflating MEDIUM@1"},
      {{0.6, 0.801}, "inflating HIGH@1"},
      {{0.3, 0.35, 0.6, 0.65}, "inflating HIGH@2"},
      {{0.3, 0.9, 0.1}, "inflating HIGH@1"},
      {{0.9, 0.85, 0.2}, "deflating LOW@2"}};
  for (const auto& one : cases) {
    Hops hops;
    for (const double score : one.first) hops.push_back({{"The pipe is blocked", score}});
    CHECK(audit_of(hops).findings == one.second);
  }
}

TEST_CASE("a basis is judged against every earlier one", "[envelope/claims]") {
  using enum Basis;
  const std::pair<std::vector<Basis>, std::string_view> cases[] = {
      {{reported, verified_data}, "basis-shift MEDIUM@1"},
      {{pattern_match, verified_data, verified_data}, "basis-shift HIGH@1"},
      {{speculation, reported, verified_data}, "basis-shift HIGH@2"},
      {{unknown, reported, derived}, "basis-shift MEDIUM@2"},
      {{reported, derived}, ""},
      {{verified_data, speculation}, ""}};
  for (const auto& one : cases) {
    Hops hops;
    for (const Basis basis : one.first) hops.push_back({{"The pipe is blocked", 0.5, basis}});
    CHECK(audit_of(hops).findings == one.second);
  }
}

TEST_CASE("a trusted sender's rise is accepted with a new source, and only that rise",
          "[envelope/claims]") {
  const auto said = [](double score, Basis basis, std::optional<std::string> source = {}) {
    return std::vector<Claim>{{"The pipe is blocked", score, basis, {}, {}, std::move(source)}};
  };
  const auto guess = said(0.3, Basis::speculation, "a tenant");
  const auto checked = said(0.7, Basis::verified_data, "the camera");
  const auto echo = said(0.7, Basis::verified_data);
  const std::string caught = "inflating HIGH@1 basis-shift HIGH@1";
  CHECK(audit_of({guess, checked, echo}, {"s1"}).findings.empty());
  CHECK(audit_of({guess, checked}).findings == caught);
  CHECK(audit_of({guess, checked}, {"s0"}).findings == caught);
  CHECK(audit_of({guess, echo}, {"s1"}).findings == caught);
  CHECK(audit_of({guess, said(0.7, Basis::verified_data, " A Tenant")}, {"s1"}).findings == caught);
  CHECK(audit_of({guess, echo, checked}, {"s2"}).findings == caught);
  CHECK(audit_of({guess, checked, said(1, Basis::verified_data)}, {"s1"}).findings ==
        "inflating HIGH@2");
}

TEST_CASE("an id links any wordings, and a new id hides nothing", "[envelope/claims]") {
  const auto claim = [](const char* text, double score, const char* id) {
    return Claim{text, score, Basis::derived, id};
  };
  CHECK(audit_of({{claim("The pipe is blocked", 0.3, "p")}, {claim("Water backs up", 0.9, "p")}})
            .findings == "inflating HIGH@1");
  CHECK(audit_of({{claim("The pipe is blocked", 0.3, "p")}, {claim("Pipe blocked", 0.9, "q")}})
            .findings == "inflating HIGH@1");
  CHECK(audit_of({{claim("It leaks", 0.3, "p"), claim("It leaks", 0.9, "q")}}).trails == "1 1");
}

TEST_CASE("siblings each keep their own trail, in any order", "[envelope/claims]") {
  const Audited audited = audit_of(
      {{{"Shop rent rose 5%", 0.3}, {"Shop rent rose 9% with the service charge", 0.9}},
       {{"With the service charge, shop rent rose 9%", 0.9}, {"Shop rent rose 5% again", 0.3}}});
  CHECK(audited.trails == "2 2");
  CHECK(audited.findings.empty());
  CHECK(audit_of({{{"The pipe is blocked", 0.3}},
                  {{"The pipe is blocked", 0.3}, {"The pipe is blocked", 0.9}}})
            .findings == "inflating HIGH@1");
}

TEST_CASE("a rare term finds its claim in a crowd, and a search cut short is counted",
          "[envelope/claims]") {
  Hops hops(2);
  for (int i = 0; i < 600; ++i) {
    hops[0].push_back({text::format("The cold store at depot d{} is too warm", i), 0.5});
  }
  hops[1] = {{"The cold store at depot d3 is far too warm", 0.9}};
  CHECK(audit_of(hops).findings == "inflating HIGH@1");
  CHECK(audit_of(hops).cut_short == 0);
  hops[1] = {{"The cold store at depot x1 is too warm", 0.9}};
  CHECK(audit_of(hops).cut_short == 1);
}
