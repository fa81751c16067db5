// Breaks the lab's handoff in a way of its own, and asks single layers about it. A test of a
// program that writes handoffs can do the same.

#include <babelci/lab.hpp>
#include <babelci/layers.hpp>
#include <cstdio>
#include <string>

namespace {

void forget_every_rule(babelci::lab::Trial& trial) {
  trial.handoff.retained_constraints.clear();
  babelci::lab::reseal(trial);
}

void print(const babelci::LayerReport& report) {
  const std::string layer(babelci::info(report.layer).name);
  std::printf("%s: %s\n", layer.c_str(), std::string(babelci::name_of(report.status)).c_str());
}

}  // namespace

int main() {
  const babelci::lab::Case amnesia{.name = "amnesia",
                                   .title = "Every rule is forgotten",
                                   .teaches = "A fresh seal hides nothing from the owner's pins.",
                                   .mutate = forget_every_rule,
                                   .caught = {{babelci::Layer::retained_constraints,
                                               babelci::Code::retained_constraint_missing}}};
  const babelci::lab::CaseResult result = babelci::lab::run(amnesia);

  const auto expectation = babelci::read_expectation(result.trial.expectation);
  if (!expectation) return 2;
  print(babelci::layer::checkpoint(result.trial.handoff, &*expectation));
  print(babelci::layer::retained_constraints(result.trial.handoff, &*expectation));
  return result.as_expected() ? 0 : 1;
}
