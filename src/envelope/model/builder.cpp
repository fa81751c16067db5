#include "babelci/envelope.hpp"

namespace babelci::envelope {

Builder::Builder(std::string sender, std::string recipient) {
  draft_.meta.sender = std::move(sender);
  draft_.meta.recipient = std::move(recipient);
}

Builder& Builder::chain(std::string id, std::int64_t seq) {
  draft_.meta.chain_id = std::move(id);
  draft_.meta.seq = seq;
  return *this;
}

Builder& Builder::at(std::string timestamp) {
  draft_.meta.timestamp = std::move(timestamp);
  return *this;
}

Builder& Builder::intent(Intent intent) {
  draft_.intent = intent;
  return *this;
}

Builder& Builder::audience(Register audience) {
  draft_.audience = audience;
  return *this;
}

Builder& Builder::claim(Claim claim) {
  draft_.claims.push_back(std::move(claim));
  return *this;
}

Builder& Builder::affect(Affect affect) {
  draft_.affect = affect;
  return *this;
}

Builder& Builder::ground(Ground ground) {
  draft_.grounds.push_back(std::move(ground));
  return *this;
}

Builder& Builder::trajectory(Trajectory trajectory) {
  draft_.trajectory = std::move(trajectory);
  return *this;
}

Builder& Builder::payload(std::string text) {
  draft_.payload = std::move(text);
  return *this;
}

Builder& Builder::verified(std::string assertion, double score) {
  return claim({std::move(assertion), score, Basis::verified_data});
}

Builder& Builder::derived(std::string assertion, double score) {
  return claim({std::move(assertion), score, Basis::derived});
}

Builder& Builder::reported(std::string assertion, double score) {
  return claim({std::move(assertion), score, Basis::reported});
}

Builder& Builder::speculation(std::string assertion, double score) {
  return claim({std::move(assertion), score, Basis::speculation});
}

Result<Envelope> Builder::build() const {
  const Report report = check(draft_);
  if (report.valid()) return draft_;
  const Violation& first = report.errors.front();
  return Error{.message = first.rule + ": " + first.message, .where = first.path};
}

}  // namespace babelci::envelope
