#include "guard/notes/revision.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/crypto/sha256.hpp"
#include "core/text/text.hpp"
#include "guard/rules/new_rules.hpp"
#include "guard/rules/packs.hpp"

namespace babelci::notes {
namespace {

using Marks = std::set<std::string, std::less<>>;

constexpr std::string_view record_key = "$setup";

/// Stands for a rule in the record, wherever in its note the sentence is.
std::string mark_of(json::Object rule) {
  rule.erase("id");
  if (json::Value* const source = rule.find("source");
      source != nullptr && source->object() != nullptr)
    source->object()->erase("line");
  return crypto::sha256(json::canonical(rule)).hex().substr(0, 8);
}

std::string mark_of(std::string_view rule, const json::Value& exception) {
  return mark_of(json::Object{{"rule", rule}, {"except", exception}});
}

/// Stands for a rule's sentence and subject, which outlast a change of its exceptions.
std::string intent_mark_of(const json::Value& rule) {
  return mark_of(json::Object{{"name", rule["id"]}, {"text", rule["source"]["text"]}});
}

Marks marks_in(const json::Value& contract) {
  const std::vector<std::string_view> marks =
      text::split(contract[record_key]["offered"].text(), ' ');
  return {marks.begin(), marks.end()};
}

json::Array& list_in(json::Value& object, std::string_view key) {
  if (object[key].array() == nullptr) object.object()->set(key, json::Array());
  return *object.object()->find(key)->array();
}

bool holds(const json::Value& list, const json::Value& entry) {
  return std::find(list.items().begin(), list.items().end(), entry) != list.items().end();
}

json::Value* entry_with_id(json::Array& list, std::string_view id) {
  const auto found = std::find_if(list.begin(), list.end(),
                                  [&](const json::Value& one) { return one["id"].text() == id; });
  return found == list.end() ? nullptr : &*found;
}

void drop_empty_lists(json::Value& contract) {
  std::erase_if(list_in(contract, "overrides"), [](const json::Value& one) {
    return one["except"].items().empty() && one.object()->size() == 2 &&
           one["except"].array() != nullptr;
  });
  for (const std::string_view key : {"rules", "packs", "overrides"}) {
    if (contract[key].items().empty()) contract.object()->erase(key);
  }
}

void apply(const Change& change, json::Value& contract) {
  if (change.kind == Change::Kind::pack)
    return guard::add_once(*contract.object(), "packs", change.id);
  json::Array& list =
      list_in(contract, change.kind == Change::Kind::rule || change.kind == Change::Kind::stale_rule
                            ? "rules"
                            : "overrides");
  json::Value* present = entry_with_id(list, change.id);
  if (change.kind == Change::Kind::stale_rule) {
    std::erase_if(list, [&](const json::Value& rule) { return rule["id"].text() == change.id; });
  } else if (change.kind == Change::Kind::stale_exemption) {
    std::erase(list_in(*present, "except"), change.value);
  } else {
    if (present == nullptr) present = &list.emplace_back(json::Object{{"id", change.id}});
    if (change.kind == Change::Kind::rule) {
      *present = change.value;
    } else {
      guard::add_once(*present->object(), "except", change.value);
    }
  }
}

/// Letters and digits alone, so that wrapping and emphasis change nothing.
std::string letters_of(std::string_view text) {
  std::string letters = text::ascii_lower(text);
  std::erase_if(letters, [](char c) {
    return (c & 0x80) == 0 && (c < 'a' || c > 'z') && (c < '0' || c > '9');
  });
  return letters;
}

class Reviser {
 public:
  explicit Reviser(json::Value contract)
      : revision_{{}, std::move(contract)}, offered_(marks_in(revision_.base)) {}

  void rules(std::span<const Compiled> sentences, std::span<const Error> unread) {
    std::map<std::string, const json::Value*> wanted;
    std::set<std::pair<std::string_view, std::string_view>> said;
    for (const Compiled& sentence : sentences) {
      if (!sentence.rules.empty() || sentence.is_covered)
        said.emplace(sentence.file, sentence.text);
      for (const json::Value& rule : sentence.rules) wanted.emplace(mark_of(*rule.object()), &rule);
    }
    // What was declined of an unread note must still be known when it can be read again.
    if (!unread.empty()) kept_ = offered_;
    Marks present;
    Marks edited;
    Marks taken;
    std::vector<Change> stale;
    for (json::Value& rule : list_in(revision_.base, "rules")) {
      const std::string id(rule["id"].text());
      const std::string mark = mark_of(*rule.object());
      const json::Value& source = rule["source"];
      const bool is_unread = std::any_of(unread.begin(), unread.end(), [&](const Error& error) {
        return error.file == source["file"].text();
      });
      if (const auto same = wanted.find(mark); same != wanted.end()) {
        rule.object()->set("source", (*same->second)["source"]);
        present.insert(mark);
      } else if (!id.starts_with(id_prefix) || source.is_null() || is_unread) {
        if (offered_.contains(mark)) marks_.insert(mark);
      } else if (!offered_.contains(mark) &&
                 said.contains({source["file"].text(), source["text"].text()})) {
        edited.insert(id);
      } else {
        stale.push_back({Change::Kind::stale_rule, id, rule, std::string(source["file"].text()), 0,
                         std::string(source["text"].text())});
        continue;
      }
      taken.insert(id);
    }
    for (const Compiled& sentence : sentences) {
      for (json::Value rule : sentence.rules) {
        const std::string mark = mark_of(*rule.object());
        const std::string name(rule["id"].text());
        const auto is_earlier_form = [&](const Change& old) {
          return old.id.starts_with(name) && old.text == sentence.text;
        };
        const bool was_refused = !offer(intent_mark_of(rule)) &&
                                 std::none_of(stale.begin(), stale.end(), is_earlier_form);
        if (!offer(mark) || was_refused || present.contains(mark) || edited.contains(name))
          continue;
        std::string id = name;
        for (int n = 2; !taken.insert(id).second; ++n) id = text::format("{}-{}", name, n);
        rule.object()->set("id", id);
        std::erase_if(stale, [&](const Change& old) { return old.id == id; });
        revision_.changes.push_back(
            {Change::Kind::rule, id, std::move(rule), sentence.file, sentence.line, sentence.text});
      }
    }
    revision_.changes.insert(revision_.changes.end(), stale.begin(), stale.end());
  }

  void packs() {
    for (const guard::Pack& pack : guard::packs()) {
      const std::string name(pack.name);
      // One that the owner chose before is theirs, and stays when the set-up is undone.
      if (holds(revision_.base["packs"], name) && !offered_.contains(name)) continue;
      if (offer(name)) revision_.changes.push_back({Change::Kind::pack, name});
    }
  }

  void exemptions(std::span<const Exemption> wanted) {
    for (const Exemption& one : wanted) {
      if (offer(mark_of(one.rule, one.exception)))
        revision_.changes.push_back(
            {Change::Kind::exemption, one.rule, one.exception, one.file, one.line, one.command});
    }
    for (const json::Value& entry : revision_.base["overrides"].items()) {
      for (const json::Value& exception : entry["except"].items()) {
        const std::string mark = mark_of(entry["id"].text(), exception);
        if (offered_.contains(mark) && !marks_.contains(mark) && !kept_.contains(mark))
          revision_.changes.push_back(
              {Change::Kind::stale_exemption, std::string(entry["id"].text()), exception});
      }
    }
  }

  Revision finish() && {
    marks_.merge(kept_);
    revision_.base.object()->set("babel_intent", guard::contract_version);
    revision_.base.object()->set(
        record_key,
        json::Object{{"about", "What `babelci setup` has offered. It offers nothing twice."},
                     {"offered", text::join(marks_, " ")}});
    return std::move(revision_);
  }

 private:
  /// Records it, and says whether it is new.
  bool offer(const std::string& mark) {
    return marks_.insert(mark).second && !offered_.contains(mark);
  }

  Revision revision_;
  const Marks offered_;
  Marks marks_;
  Marks kept_;
};

}  // namespace

Revision revise(json::Value contract, std::span<const Compiled> sentences,
                std::span<const Exemption> exemptions, std::span<const Error> unread) {
  Reviser reviser(std::move(contract));
  reviser.rules(sentences, unread);
  reviser.packs();
  reviser.exemptions(exemptions);
  return std::move(reviser).finish();
}

json::Value revised(const Revision& revision) {
  json::Value contract = revision.base;
  for (const Change& change : revision.changes) {
    if (change.is_accepted) {
      apply(change, contract);
    } else if (change.kind == Change::Kind::stale_rule) {
      // The owner keeps it without its sentence, so from now on it is their own.
      json::Object& rule = *entry_with_id(list_in(contract, "rules"), change.id)->object();
      rule.erase("source");
    }
  }
  drop_empty_lists(contract);
  return contract;
}

bool is_set_up(const json::Value& contract) { return !contract[record_key].is_null(); }

json::Value without_setup(json::Value contract) {
  const Marks offered = marks_in(contract);
  contract.object()->erase(record_key);
  std::erase_if(list_in(contract, "rules"),
                [&](const json::Value& rule) { return offered.contains(mark_of(*rule.object())); });
  std::erase_if(list_in(contract, "packs"),
                [&](const json::Value& name) { return offered.contains(name.text()); });
  for (json::Value& entry : list_in(contract, "overrides")) {
    if (entry["except"].is_null()) continue;
    std::erase_if(list_in(entry, "except"), [&](const json::Value& exception) {
      return offered.contains(mark_of(entry["id"].text(), exception));
    });
  }
  drop_empty_lists(contract);
  return contract;
}

bool is_blank(const json::Value& contract) { return contract.object()->size() == 1; }

Wording::Wording(std::string_view note) : letters_(letters_of(note)) {
  for (const Prohibition& one : read_note(note).prohibitions) {
    if (!one.bans.empty()) understood_.insert(letters_of(one.text));
  }
}

bool Wording::says(std::string_view sentence, std::string_view rule_id) const {
  const std::string words = letters_of(sentence);
  // The reader need not understand the sentence of a rule that was written by hand.
  return rule_id.starts_with(id_prefix) ? understood_.contains(words)
                                        : letters_.find(words) != std::string::npos;
}

}  // namespace babelci::notes
