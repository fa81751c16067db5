// Encoder B: flattens the document into relations of plain columns, joins the columns that hold
// names with the alias relation, and prints each relation through a template.

#include <deque>

#include "core/base/name_index.hpp"
#include "core/base/order.hpp"
#include "handoff/model/items.hpp"
#include "handoff/world/hash_stream.hpp"
#include "handoff/world/world.hpp"

namespace babelci::world {
namespace {

enum class Type { text, text_or_null, literal, digest };

struct Column {
  Type type;
  std::size_t rows;
  std::function<std::string_view(std::size_t)> cell;  ///< A digest's cell is its 32 bytes.
};

/// Rows sort by every column, from the first.
using Relation = std::vector<Column>;

/// One printed cell, and the canonical text that comes before it.
struct Cell {
  std::string_view lead;
  std::size_t column;
};

std::string_view cell_of(const crypto::Digest& digest) {
  return {reinterpret_cast<const char*>(digest.bytes.data()), digest.bytes.size()};
}

std::vector<std::string_view> cells_of(const Column& column) {
  std::vector<std::string_view> cells;
  cells.reserve(column.rows);
  for (std::size_t row = 0; row < column.rows; ++row) cells.push_back(column.cell(row));
  return cells;
}

void print_cell(HashStream& out, Type type, std::string_view cell) {
  if (type == Type::digest) {
    crypto::Digest digest;
    std::copy(cell.begin(), cell.end(), digest.bytes.begin());
    out.digest(digest);
  } else if (type == Type::literal) {
    out.raw(cell);
  } else if (type == Type::text_or_null && cell.empty()) {
    out.raw("null");
  } else {
    out.string(cell);
  }
}

void print(HashStream& out, const Relation& relation, std::initializer_list<Cell> cells,
           std::string_view tail) {
  const auto by_other_columns = [&](std::uint32_t a, std::uint32_t b) {
    for (const Column& column : relation) {
      if (const int order = column.cell(a).compare(column.cell(b)); order != 0) return order < 0;
    }
    return false;
  };
  const auto print_row = [&](std::uint32_t row) {
    for (const Cell& cell : cells) {
      const Column& column = relation[cell.column];
      print_cell(out.raw(cell.lead), column.type, column.cell(row));
    }
    out.raw(tail);
  };
  const auto addresses_of = [&](std::uint32_t row) {
    Addresses addresses{};
    std::transform(cells.begin(), cells.end(), addresses.begin(),
                   [&](const Cell& cell) { return relation[cell.column].cell(row).data(); });
    return addresses;
  };
  out.list(order_by(cells_of(relation.front()), by_other_columns), print_row, addresses_of);
}

class Relations {
 public:
  explicit Relations(const std::vector<Link>& aliases) {
    const std::vector<std::string_view> names = keys_of(aliases, &Link::from);
    const auto by_target = [&](auto a, auto b) { return aliases[a].to < aliases[b].to; };
    for (const std::uint32_t row : order_by(names, by_target)) {
      if (alias_names_.add(names[row]) == alias_targets_.size()) {
        alias_targets_.push_back(aliases[row].to);
      } else {
        alias_targets_.back().append("|").append(aliases[row].to);
      }
    }
  }

  template <class Row, class Key>
  static Column text(const std::vector<Row>& rows, Key key, Type type = Type::text) {
    return {type, rows.size(), [&rows, key](std::size_t row) -> std::string_view {
              return std::invoke(key, rows[row]);
            }};
  }

  /// A left join: a name that no alias binds stays as it is.
  template <class Row, class Key>
  Column joined(const std::vector<Row>& rows, Key key) const {
    return text(rows, [this, key](const Row& row) -> std::string_view {
      const std::optional<std::uint32_t> match = alias_names_.find(row.*key);
      return match ? alias_targets_[*match] : row.*key;
    });
  }

  template <class Row, class Key>
  Column committed(const std::vector<Row>& rows, Key key) {
    std::vector<crypto::Digest>& digests = digests_.emplace_back();
    for (const Row& row : rows) digests.push_back(commit_to(row.*key));
    return text(digests, cell_of, Type::digest);
  }

 private:
  NameIndex alias_names_;
  std::vector<std::string> alias_targets_;
  std::deque<std::vector<crypto::Digest>> digests_;
};

void print_statements(HashStream& out, Relations& make, const Handoff& handoff) {
  const std::vector<Constraint>& constraints = handoff.retained_constraints;
  print(out.raw(R"(,"constraints":)"),
        {Relations::text(constraints, &Constraint::constraint_id),
         Relations::text(constraints, [](const auto& row) { return name_of(row.binding); }),
         make.committed(constraints, &Constraint::statement)},
        {{R"({"binding":)", 1}, {R"(,"constraint_id":)", 0}, {R"(,"statement_commitment":)", 2}},
        "}");
  const std::vector<Decision>& decisions = handoff.decisions;
  const auto superseded = [](const Decision& row) { return or_empty(row.supersedes); };
  print(out.raw(R"(,"decisions":)"),
        {Relations::text(decisions, &Decision::decision_id),
         make.committed(decisions, &Decision::choice),
         Relations::text(decisions, superseded, Type::text_or_null)},
        {{R"({"choice_commitment":)", 1}, {R"(,"decision_id":)", 0}, {R"(,"supersedes":)", 2}},
        "}");
}

void print_objects(HashStream& out, const Relations& make, const std::vector<Object>& objects,
                   const ValueCommitments& values) {
  const auto required = [](const Object& row) {
    return row.required == true ? std::string_view("true") : std::string_view("false");
  };
  print(
      out.raw(R"(,"objects":)"),
      {make.joined(objects, &Object::object_id), Relations::text(objects, &Object::kind),
       Relations::text(values, cell_of, Type::digest), Relations::text(objects, &Object::object_id),
       Relations::text(objects, required, Type::literal),
       Relations::text(objects, &Object::provenance), make.joined(objects, &Object::provenance)},
      {{R"({"kind":)", 1},
       {R"(,"object_id":)", 0},
       {R"(,"provenance":)", 6},
       {R"(,"required":)", 4},
       {R"(,"value_commitment":)", 2}},
      "}");
}

}  // namespace

Authority encode_relation_join(const Handoff& handoff, const ValueCommitments& values) {
  Relations make(handoff.aliases);
  HashStream out("BABEL_PUBLIC_HANDOFF_WORLD/0.1");
  print(out.raw(R"({"artifacts":)"),
        {Relations::text(handoff.artifacts, &Artifact::path),
         Relations::text(handoff.artifacts, &Artifact::digest)},
        {{"[", 0}, {",", 1}}, "]");
  out.raw(R"(,"authority_root":)").string(handoff.provenance.authority_root);
  out.raw(R"(,"checkpoint_id":)").string(handoff.checkpoint.checkpoint_id);
  print_statements(out, make, handoff);
  print_objects(out, make, handoff.objects, values);
  print(out.raw(R"(,"provenance_edges":)"),
        {make.joined(handoff.provenance.edges, &Link::from),
         make.joined(handoff.provenance.edges, &Link::to)},
        {{"[", 0}, {",", 1}}, "]");
  out.raw(R"(,"schema":"BABEL_PUBLIC_HANDOFF_WORLD/0.1","task_family":)");
  out.raw(json::canonical(handoff.task.family)).raw(R"(,"task_id":)").string(handoff.task.task_id);
  print(out.raw(R"(,"unresolved":)"), {Relations::text(handoff.unresolved, &Question::issue_id)},
        {{"", 0}}, "");
  return {"babelci.authority_b", "babel/authority-b/relation-join/0.1", out.raw("}").finish()};
}

}  // namespace babelci::world
