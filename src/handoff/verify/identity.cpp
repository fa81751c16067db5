// The layers that ask which handoff this is: identity and checkpoint.

#include "core/text/text.hpp"
#include "handoff/verify/layers.hpp"
#include "handoff/verify/respelling.hpp"

namespace babelci::layer {

LayerReport identity(const Handoff& handoff, const Expectation* expectation) {
  const std::optional<std::string> consumer =
      handoff.consumer ? std::optional(handoff.consumer->agent) : std::nullopt;
  std::vector<Finding> findings;
  const auto compare = [&](Code code, const char* detail, const char* where,
                           const std::optional<std::string>& expected,
                           const std::optional<std::string>& received) {
    if (!expected || expected == received) return;
    findings.push_back({code, detail, where, json::Value(expected), json::Value(received)});
  };
  if (expectation != nullptr) {
    compare(Code::task_identity_mismatch, "This handoff belongs to another task.", "$.task.task_id",
            expectation->task_id, handoff.task.task_id);
    compare(Code::producer_identity_mismatch, "Another agent produced this handoff.",
            "$.producer.agent", expectation->producer, handoff.producer.agent);
    compare(Code::consumer_identity_mismatch,
            "This handoff is not addressed to the expected agent.", "$.consumer.agent",
            expectation->consumer, consumer);
  }
  return conclude(Layer::identity, std::move(findings), LayerStatus::verified,
                  consumer ? text::format("{} -> {}", handoff.producer.agent, *consumer)
                           : handoff.producer.agent);
}

LayerReport checkpoint(const Handoff& handoff, const Expectation* expectation,
                       const std::string& state_digest) {
  const Checkpoint& stated = handoff.checkpoint;
  std::vector<Finding> findings;
  if (stated.state_digest != state_digest) {
    findings.push_back(
        {Code::checkpoint_commitment_mismatch,
         explain_respelling(handoff).value_or("The state is not the one that was sealed."),
         "$.checkpoint.state_digest", state_digest, stated.state_digest});
  }
  if (expectation != nullptr && expectation->parent_checkpoint_id &&
      expectation->parent_checkpoint_id != stated.parent_checkpoint_id) {
    findings.push_back({Code::checkpoint_replay,
                        "This handoff does not follow the expected checkpoint, so it may be stale.",
                        "$.checkpoint.parent_checkpoint_id",
                        json::Value(expectation->parent_checkpoint_id),
                        json::Value(stated.parent_checkpoint_id)});
  }
  return conclude(Layer::checkpoint, std::move(findings), LayerStatus::verified,
                  stated.checkpoint_id);
}

}  // namespace babelci::layer
