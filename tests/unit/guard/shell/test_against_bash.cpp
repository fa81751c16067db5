// Generated text is run by bash, with programs that only log their arguments. What it runs and the
// files that it makes must be those that the reader predicted. BABELCI_BASH_SCRIPTS sets how many.

#include <algorithm>
#include <set>

#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/os/process.hpp"
#include "core/os/system.hpp"
#include "guard/shell/options.hpp"
#include "guard/store/disk.hpp"
#include "support/catch.hpp"
#include "unit/guard/shell/script_maker.hpp"

namespace babelci::test {
namespace {

/// The commands of a pipeline run in any order, so the order is not compared.
struct Trace {
  std::multiset<std::string> commands;
  std::set<std::string> files;
};

class Playground {
 public:
  Playground() {
    REQUIRE(os::make_folders(home_ + "/a/b"));
    REQUIRE(os::make_folders(home_ + "/bin"));
    for (const char* const name : {"p", "q"}) {
      const std::string program = text::format(
          "#!/bin/sh\nline=\"$PWD {}\"; for word; do line=\"$line[$word]\"; done\n"
          "printf '%s\\036' \"$line\" >>\"$HOME/log\"\n",
          name);
      REQUIRE(os::write_atomically(home_ + "/bin/" + name, program, {.mode = 0755}));
    }
  }

  Trace predicted(const std::string& script) const {
    const app::RealDisk disk;
    const shell::Reading reading = shell::read(script, {home_, home_, home_, disk});
    CAPTURE(reading.unreadable);
    CHECK(reading.unreadable.empty());
    Trace trace;
    for (const shell::Step& step : reading.steps) {
      for (const shell::Write& write : step.writes)
        trace.files.insert(shell::normalise(write.path));
      if (step.argv.empty() || !shell::listed("p q", shell::base_name(step.argv[0].text))) continue;
      std::string line = step.folder + " " + std::string(shell::base_name(step.argv[0].text));
      for (const shell::Arg& arg : shell::after(step.argv, 1)) line += "[" + arg.text + "]";
      trace.commands.insert(std::move(line));
    }
    return trace;
  }

  Trace run(const std::string& script) const {
    const os::Finished finished =
        must(os::run({.argv = {"env", "-i", "HOME=" + home_, "PATH=" + home_ + "/bin:/usr/bin:/bin",
                               "bash", "-c", script},
                      .folder = home_}));
    CHECK(finished.err.empty());
    Trace trace;
    const Result<std::string> log = os::read_file(home_ + "/log");
    for (const std::string_view line : text::split(log ? *log : std::string_view(), '\036')) {
      if (!line.empty()) trace.commands.emplace(line);
    }
    for (const std::string& folder : {home_, home_ + "/a", home_ + "/a/b"}) {
      for (const std::string& name : os::names_in(folder)) {
        const std::string path = os::join(folder, name);
        if (os::is_folder(path)) continue;
        if (name != "log") trace.files.insert(path);
        REQUIRE(os::remove_file(path));
      }
    }
    return trace;
  }

 private:
  os::ScratchFolder folder_ = must(os::ScratchFolder::create());
  std::string home_ = os::resolve(folder_.path());
};

}  // namespace

TEST_CASE("bash runs the commands that the reader predicts", "[guard/shell]") {
  if (!must(os::run({{"/bin/bash", "-c", "((BASH_VERSINFO > 3))"}})).ending.succeeded()) {
    SUCCEED("Not compared: the bash of macOS is too old for the scripts.");
    return;
  }
  const Playground playground;
  const auto count = std::stoul(os::environment("BABELCI_BASH_SCRIPTS").value_or("150"));
  for (std::uint32_t seed = 0; seed < count; ++seed) {
    const std::string script = ScriptMaker(seed).script();
    INFO(script);
    const Trace predicted = playground.predicted(script);
    const Trace real = playground.run(script);
    std::vector<std::string> missed;
    std::vector<std::string> invented;
    std::set_difference(real.commands.begin(), real.commands.end(), predicted.commands.begin(),
                        predicted.commands.end(), std::back_inserter(missed));
    std::set_difference(predicted.commands.begin(), predicted.commands.end(), real.commands.begin(),
                        real.commands.end(), std::back_inserter(invented));
    CHECK(missed == invented);
    CHECK(predicted.files == real.files);
  }
}

}  // namespace babelci::test
