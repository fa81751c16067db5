// Encoder A: walks the document, list by list, and looks each alias up as it meets it.

#include "core/base/order.hpp"
#include "handoff/model/items.hpp"
#include "handoff/world/hash_stream.hpp"
#include "handoff/world/world.hpp"

namespace babelci::world {
namespace {

constexpr std::string_view schema = "BABEL_PUBLIC_HANDOFF_WORLD/0.1";

class TreeWalk {
 public:
  TreeWalk(const Handoff& handoff, const ValueCommitments& values)
      : handoff_(handoff), values_(values), aliases_(handoff) {}

  std::string digest() {
    out_.raw(R"({"artifacts":)");
    artifacts();
    out_.raw(R"(,"authority_root":)").string(handoff_.provenance.authority_root);
    out_.raw(R"(,"checkpoint_id":)").string(handoff_.checkpoint.checkpoint_id);
    out_.raw(R"(,"constraints":)");
    constraints();
    out_.raw(R"(,"decisions":)");
    decisions();
    out_.raw(R"(,"objects":)");
    objects();
    out_.raw(R"(,"provenance_edges":)");
    edges();
    out_.raw(R"(,"schema":)").string(schema).raw(R"(,"task_family":)");
    if (handoff_.task.family) {
      out_.string(*handoff_.task.family);
    } else {
      out_.raw("null");
    }
    out_.raw(R"(,"task_id":)").string(handoff_.task.task_id).raw(R"(,"unresolved":)");
    const auto open = keys_of(handoff_.unresolved, &Question::issue_id);
    out_.list(order_by(open), [&](auto i) { out_.string(open[i]); });
    return out_.raw("}").finish();
  }

 private:
  void artifacts() {
    const std::vector<Artifact>& all = handoff_.artifacts;
    const auto by_digest = [&](auto a, auto b) { return all[a].digest < all[b].digest; };
    out_.list(order_by(keys_of(all, &Artifact::path), by_digest), [&](auto i) {
      out_.raw("[").string(all[i].path).raw(",").string(all[i].digest).raw("]");
    });
  }

  void constraints() {
    const std::vector<Constraint>& all = handoff_.retained_constraints;
    const auto rest = [&](auto i) {
      return std::pair(all[i].binding, commit_to(all[i].statement));
    };
    const auto by_rest = [&](auto a, auto b) { return rest(a) < rest(b); };
    out_.list(order_by(keys_of(all, &Constraint::constraint_id), by_rest), [&](auto i) {
      out_.raw(R"({"binding":)").string(name_of(all[i].binding));
      out_.raw(R"(,"constraint_id":)").string(all[i].constraint_id);
      out_.raw(R"(,"statement_commitment":)").digest(commit_to(all[i].statement)).raw("}");
    });
  }

  void decisions() {
    const std::vector<Decision>& all = handoff_.decisions;
    const auto rest = [&](auto i) {
      return std::pair(commit_to(all[i].choice), or_empty(all[i].supersedes));
    };
    const auto by_rest = [&](auto a, auto b) { return rest(a) < rest(b); };
    out_.list(order_by(keys_of(all, &Decision::decision_id), by_rest), [&](auto i) {
      out_.raw(R"({"choice_commitment":)").digest(commit_to(all[i].choice));
      out_.raw(R"(,"decision_id":)").string(all[i].decision_id).raw(R"(,"supersedes":)");
      if (or_empty(all[i].supersedes).empty()) {
        out_.raw("null");
      } else {
        out_.string(*all[i].supersedes);
      }
      out_.raw("}");
    });
  }

  void objects() {
    const std::vector<Object>& all = handoff_.objects;
    const std::vector<std::string_view> ids = aliases_.object_ids(handoff_);
    const auto rest = [&](auto i) {
      using Text = std::string_view;
      return std::tuple(Text(all[i].kind), values_[i], Text(all[i].object_id),
                        all[i].required.value_or(false), Text(all[i].provenance));
    };
    const auto write = [&](auto i) {
      out_.raw(R"({"kind":)").string(all[i].kind).raw(R"(,"object_id":)").string(ids[i]);
      out_.raw(R"(,"provenance":)").string(aliases_.resolve(all[i].provenance));
      out_.raw(all[i].required.value_or(false) ? R"(,"required":true,"value_commitment":)"
                                               : R"(,"required":false,"value_commitment":)");
      out_.digest(values_[i]).raw("}");
    };
    out_.list(order_by(ids, [&](auto a, auto b) { return rest(a) < rest(b); }), write, [&](auto i) {
      return Addresses{ids[i].data(), all[i].kind.data(), all[i].provenance.data(),
                       &all[i].required, &values_[i]};
    });
  }

  void edges() {
    const std::vector<Link>& all = handoff_.provenance.edges;
    const auto from = keys_of(all, [&](const Link& edge) { return aliases_.resolve(edge.from); });
    const auto to = keys_of(all, [&](const Link& edge) { return aliases_.resolve(edge.to); });
    out_.list(order_by(from, [&](auto a, auto b) { return to[a] < to[b]; }),
              [&](auto i) { out_.raw("[").string(from[i]).raw(",").string(to[i]).raw("]"); });
  }

  const Handoff& handoff_;
  const ValueCommitments& values_;
  Aliases aliases_;
  HashStream out_{schema};
};

}  // namespace

Authority encode_document_tree(const Handoff& handoff, const ValueCommitments& values) {
  return {"babelci.authority_a", "babel/authority-a/document-tree/0.1",
          TreeWalk(handoff, values).digest()};
}

}  // namespace babelci::world
