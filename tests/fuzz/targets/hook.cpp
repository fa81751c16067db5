#include "core/text/text.hpp"
#include "front/hooks/directives.hpp"
#include "front/hooks/settings.hpp"
#include "guard/report/decision.hpp"
#include "guarded.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {
namespace {

void require_installable(const hooks::Host& host, const json::Value& settings) {
  const Result<json::Value> installed = hooks::with_hooks(host, settings);
  if (refused(installed)) return;
  require(required(hooks::with_hooks(host, *installed), "it installs again") == *installed,
          "installing again changes nothing");
  require(hooks::hook_commands(host, hooks::without_hooks(host, *installed)).size() <=
              hooks::hook_commands(host, settings).size(),
          "removal takes out what was installed");
}

}  // namespace

/// The parts that open no file, since an event may name any folder.
void try_hook(std::string_view bytes) {
  const hooks::Host& host = *hooks::hosts()[bytes.size() % hooks::hosts().size()];
  const hooks::Event event = hooks::read_event(bytes);
  require_json(event.fields);
  if (!event.fields["hooks"].is_null() && host.wiring.plugin_asset.empty())
    require_installable(host, event.fields);
  if (event.damage) return;

  if (event.transcript().empty()) host.outcome(event);
  const std::string prompt = host.prompt(event).users;
  for (const hooks::Directive& directive : hooks::read_prompt(prompt).directives) {
    require(!directive.text.empty() && prompt.find(directive.text) != std::string_view::npos &&
                directive.text.find('\n') == std::string::npos,
            "a directive is one line of the user's own words", directive.text);
  }
  const guard::Decision decision =
      checked_decision({std::string(event.fields["tool_name"].text()), event.fields["tool_input"]});
  const hooks::Reply denial{hooks::Reply::Ruling::deny, report::decision_text(decision)};
  const std::string reply =
      hooks::render(host, denial, subscription_at(host, hooks::Moment::before_tool));
  required(json::parse(reply), "a reply is JSON");
  require(reply.find("\"deny\"") != std::string::npos, "a denial says so", reply);
}

}  // namespace babelci::fuzz
