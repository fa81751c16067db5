#include "guard/rules/spellings.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/shell/git.hpp"
#include "guard/shell/packages.hpp"

namespace babelci::guard {
namespace {

constexpr Grammar grammars[] = {
    {"git", shell::git_valued_options,
     "-p -P --paginate --no-pager --bare --no-replace-objects --literal-pathspecs "
     "--no-optional-locks --no-advice"},
    {"make", "-C -f -I -o -W --directory --file --makefile --include-dir --old-file",
     "-s -k -B -e -i -r -w -n --silent --keep-going --always-make --no-print-directory", true},
    {"ninja", "-C -f -j -k -l -d -t", "-v -n", true},
    {"gradle gradlew", "-x -p -b --exclude-task --project-dir --tests", "-q -i --offline", true},
    {"mvn mvnw", "-pl -P -f -s -T --projects", "-q -B -o -U -am", true},
    {"rake", "-f -C -r", "-q -t --trace", true},
    {"npm pnpm yarn bun", "-w -C --prefix --workspace --registry --filter --cwd --dir",
     "-s -g -y -r --silent --global --yes --recursive --workspaces --if-present"},
    {"docker podman docker-compose",
     "-H -c -l -f -p --host --context --config --log-level --file --project-name",
     "-D --debug --tls --tlsverify"},
    {"kubectl helm oc", "-n -s -l -o --namespace --context --kube-context --kubeconfig --cluster",
     "-A --all-namespaces --debug"},
    {"cargo", "-Z -C --config --color", "-q -v --quiet --verbose --locked --offline --frozen"},
    {"gh", "-R --repo"}};

struct OtherName {
  std::string_view programs;
  std::string_view meaning;
};

constexpr OtherName second_names[] = {{"py", "python"},    {"gmake", "make"},
                                      {"nodejs", "node"},  {"py.test", "pytest"},
                                      {"yarnpkg", "yarn"}, {"gsed", "sed"}};

/// Notes often say to use one of these in place of the other, so a rule that names nothing but the
/// program does not take them for the same.
constexpr OtherName stand_ins[] = {
    {"gradlew", "gradle"}, {"mvnw", "mvn"}, {"docker-compose", "docker compose"}};

struct Synonyms {
  std::string_view programs;
  /// Separated by commas. A final `.` means that no operand follows.
  std::string_view spellings;
};

constexpr Synonyms synonyms[] = {
    {"npm pnpm", "test,t,tst,run test,run-script test"},
    {"npm", "start,run start"},
    {"npm", "stop,run stop"},
    {"npm", "restart,run restart"},
    {"npm pnpm", "run,run-script"},
    {"npm", "install,i,in,add"},
    {"npm", "ci,clean-install"},
    {"npm", "uninstall,remove,rm,r,un,unlink"},
    {"npm", "exec,x"},
    {"npm", "link,ln"},
    {"npm pnpm", "update,up,upgrade"},
    {"pnpm bun", "install,i"},
    {"pnpm bun", "remove,rm,uninstall,un"},
    {"bun", "add,a"},
    {"yarn", "install,."},
    {"yarn", "upgrade,up"},
    {"yarn", "publish,npm publish"},
    {"bundle", "install,."},
    {"cargo", "build,b"},
    {"cargo", "check,c"},
    {"cargo", "test,t"},
    {"cargo", "run,r"},
    {"cargo", "doc,d"},
    {"cargo", "remove,rm"},
    {"git", "add,stage"},
    {"git", "stash push,stash save,stash ."},
    {"git", "remote remove,remote rm"},
    {"gh", "pr create,pr new"},
    {"gh", "issue create,issue new"},
    {"gh", "release create,release new"},
    {"docker podman", "rm,container rm,container remove"},
    {"docker podman", "rmi,image rm,image remove"},
    {"docker podman", "build,image build,buildx build"},
    {"docker podman", "push,image push"},
    {"docker podman", "run,container run"},
    {"docker podman", "volume rm,volume remove"},
    {"kubectl oc", "delete namespace,delete namespaces,delete ns"},
    {"kubectl oc", "delete pod,delete pods,delete po"},
    {"kubectl oc", "delete deployment,delete deployments,delete deploy"},
    {"helm", "uninstall,delete,del,un"},
    {"brew", "uninstall,remove,rm"},
    {"composer", "install,i"},
    {"composer", "update,u,upgrade"}};

/// The operands with `spelling` in the place of their first `count`.
std::optional<Words> respelt(const Words& operands, std::size_t count, std::string_view spelling) {
  Words words = text::split(spelling, ' ');
  if (words.back() == ".") {
    if (operands.size() > count) return std::nullopt;
    words.back() = no_more;
  }
  words.insert(words.end(), operands.begin() + static_cast<std::ptrdiff_t>(count), operands.end());
  return words;
}

}  // namespace

const Grammar& grammar_of(std::string_view program) {
  static constexpr Grammar unknown;
  const Grammar* const grammar = shell::row_for(grammars, program);
  return grammar != nullptr ? *grammar : unknown;
}

std::string_view family_of(std::string_view program) {
  const std::string_view stem = program.substr(0, program.find_last_not_of("0123456789.") + 1);
  if (stem == "python" || stem == "pip") return stem;
  const OtherName* const known = shell::row_for(second_names, program);
  return known != nullptr ? known->meaning : program;
}

Words stood_in_for(std::string_view program) {
  const OtherName* const known = shell::row_for(stand_ins, program);
  return known != nullptr ? text::split(known->meaning, ' ') : Words();
}

std::vector<Words> other_spellings(std::string_view program, const Words& operands) {
  std::vector<Words> others;
  if (operands.empty()) return others;
  for (const Synonyms& row : synonyms) {
    if (!shell::listed(row.programs, program) ||
        row.spellings.find(operands[0]) == std::string_view::npos) {
      continue;
    }
    const Words spellings = text::split(row.spellings, ',');
    for (const std::string_view spelling : spellings) {
      const Words own = text::split(spelling, ' ');
      if (own.size() > operands.size() || !std::equal(own.begin(), own.end(), operands.begin())) {
        continue;
      }
      for (const std::string_view other : spellings) {
        std::optional<Words> words = respelt(operands, own.size(), other);
        if (words && other != spelling) others.push_back(std::move(*words));
      }
    }
  }
  // These run a script with `run` or without. A glob could also name a command of their own.
  const auto is_script = [&](std::string_view word) {
    return shell::runs_by_name(program, word) && word.find_first_of("*?[") != 0;
  };
  if (operands.size() > 1 && operands[0] == "run" && is_script(operands[1])) {
    others.emplace_back(operands.begin() + 1, operands.end());
  } else if (is_script(operands[0])) {
    others.push_back(*respelt(operands, 0, "run"));
  }
  return others;
}

Words choices_in(std::string_view word) {
  if (word.size() < 2 || !word.starts_with('{') || !word.ends_with('}')) return {word};
  Words choices = text::split(word.substr(1, word.size() - 2), ',');
  std::erase(choices, "");
  return choices.size() > 1 ? choices : Words{word};
}

}  // namespace babelci::guard
