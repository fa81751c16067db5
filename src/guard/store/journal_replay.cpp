#include <map>

#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "guard/store/journal.hpp"

namespace babelci::app {
namespace {

struct Checkpoint {
  std::string hash;
  std::string state;
};

class Replayer {
 public:
  explicit Replayer(os::sqlite::Database& database) : database_(database) {}

  Result<Journal::Replay> replay() {
    TRY(read_checkpoints());
    result_.problem = TRY(follow_events());
    if (result_.problem.empty()) result_.problem = check_end();
    if (result_.problem.empty()) result_.problem = TRY(compare_records());
    return result_;
  }

 private:
  Status read_checkpoints() {
    os::sqlite::Statement rows = TRY(database_.query("SELECT seq, hash, state FROM checkpoints"));
    for (bool more = TRY(rows.step()); more;) {
      checkpoints_[rows.integer(0)] = {std::string(rows.text(1)), std::string(rows.text(2))};
      more = TRY(rows.step());
    }
    return {};
  }

  Result<std::string> follow_events() {
    os::sqlite::Statement rows =
        TRY(database_.query("SELECT seq, at, kind, data, hash FROM events ORDER BY seq"));
    for (;;) {
      const bool more = TRY(rows.step());
      if (!more) return std::string();
      const std::int64_t seq = result_.events + 1;
      if (rows.integer(0) != seq) return text::format("event {} is missing", seq);
      const std::int64_t at = rows.integer(1);
      std::string hash = guard::chain_hash(result_.head, seq, at, rows.text(2), rows.text(3));
      Result<json::Value> data = json::parse(rows.text(3));
      if (hash != rows.text(4) || !data || rows.text(1) != std::to_string(at)) {
        return text::format("event {} does not match its hash", seq);
      }
      const guard::EventKind kind = TRY(guard::event_kind_named(rows.text(2)));
      TRY(guard::apply({seq, at, kind, std::move(*data)}, rebuilt_, digest_));
      result_.events = seq;
      result_.head = std::move(hash);
      const auto found = checkpoints_.find(seq);
      if (found == checkpoints_.end()) {
        if (seq % checkpoint_interval == 0) return text::format("checkpoint {} is missing", seq);
      } else if (found->second.hash != result_.head || found->second.state != digest_.hex()) {
        return text::format("checkpoint {} does not match the events", seq);
      } else {
        ++result_.checkpoints;
      }
    }
  }

  std::string check_end() const {
    const std::int64_t last = checkpoints_.empty() ? 0 : checkpoints_.rbegin()->first;
    if (last > result_.events) return text::format("event {} is missing", result_.events + 1);
    if (last < result_.events) return text::format("checkpoint {} is missing", result_.events);
    if (result_.checkpoints != std::ssize(checkpoints_)) return "a checkpoint belongs to no event";
    return result_.events == 0 ? "it holds no events" : "";
  }

  Result<std::string> compare_records() {
    os::sqlite::Statement rows = TRY(database_.query("SELECT key, value FROM records"));
    guard::StateDigest stored;
    for (bool more = TRY(rows.step()); more;) {
      const std::string key(rows.text(0));
      const json::Value expected = TRY(rebuilt_.get(key));
      if (expected.is_null() || json::canonical(expected) != rows.text(1)) {
        return text::format("the record {} does not follow from the events", text::excerpt(key));
      }
      stored.toggle(key, expected);
      more = TRY(rows.step());
    }
    return std::string(stored.hex() == digest_.hex() ? "" : "a record is missing");
  }

  os::sqlite::Database& database_;
  std::map<std::int64_t, Checkpoint> checkpoints_;
  guard::MemoryStore rebuilt_;
  guard::StateDigest digest_;
  Journal::Replay result_;
};

}  // namespace

Result<Journal::Replay> Journal::replay() {
  if (!database_) {
    return Error{.message = "there is no journal to replay",
                 .hint = "`babelci guard authorize` starts one.",
                 .file = path_};
  }
  // One snapshot, so that a write in the meantime does not look like an edit.
  TRY(database_->execute("BEGIN"));
  Result<Replay> result = Replayer(*database_).replay();
  static_cast<void>(database_->execute("ROLLBACK"));
  return result;
}

}  // namespace babelci::app
