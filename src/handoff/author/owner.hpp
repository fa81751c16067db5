#pragma once

#include "handoff/author/edit.hpp"

/// The edits that change the expectation, and so are the owner's. They change its document, from
/// which the caller reads the typed expectation again.
namespace babelci::author {

/// A project's first handoff and expectation.
Draft start(const Task& task, const std::string& agent);
json::Value first_expectation(const Handoff& handoff);

/// Every MUST and every required fact.
std::vector<Item> usual_pins(const Handoff& handoff);
Edits pin(Draft& draft, const std::vector<Item>& items);
Edit pin_probe(Draft& draft, const Probe& probe);
Edit pin_key(Draft& draft, const TrustedKey& key);
Edit pin_layer(Draft& draft, Layer layer);

Edit retire(Draft& draft, const Item& item, const std::string& reason,
            const std::optional<std::string>& by);
/// Ends a probe, a trusted key, a required layer or a pinned key such as `producer`, if one has
/// this name.
std::optional<Edit> retire_setting(Draft& draft, const Retirement& retirement);

/// Keeps only the constraints and their pins, and moves the expectation to the new task.
void start_task(Draft& draft, const Task& task);

}  // namespace babelci::author
