#pragma once

#include <deque>
#include <map>
#include <optional>

#include "guard/shell/options.hpp"
#include "guard/shell/reading.hpp"
#include "guard/shell/syntax.hpp"
#include "guard/shell/writes.hpp"

namespace babelci::shell {

/// What is known of a command's input or output.
struct Feed {
  bool piped = false;    ///< It comes from another command.
  bool sets_up = false;  ///< It is a known tool's shell set-up, such as ssh-agent's.
  std::optional<std::string> text{};
  std::vector<Arg> files{};  ///< It lists these.
};

/// Follows a script in the order that it would run, keeping track of folders and variables.
class Walker {
 public:
  Walker(const Surroundings& surroundings, std::size_t script_size);
  Reading read(std::string_view script);

 private:
  struct Context {
    const Feed* input = nullptr;
    bool decides_exit = false;
    bool repeats = false;
    bool derived = false;
    bool implied = false;
    bool guarded = false;
    bool in_string = false;  ///< Inside text that `eval` or a shell was given.
    std::size_t depth = 0;

    Context aside() const {
      Context copy = *this;
      copy.decides_exit = false;
      return copy;
    }
  };

  struct Place {
    std::vector<Folder> folders;   ///< The likeliest first.
    std::vector<Folder> fallback;  ///< Where we are if the latest `cd` failed.
    std::vector<Folder> previous;
    std::vector<std::vector<Folder>> stack;
    std::shared_ptr<const std::vector<Arg>> parameters;  ///< `$1` and on. Null when unknown.
    std::size_t shifted = 0;
  };

  /// Undoes, at its end, what was done to the folders and the variables.
  class Subshell {
   public:
    explicit Subshell(Walker& walker);
    Subshell(const Subshell&) = delete;
    Subshell& operator=(const Subshell&) = delete;
    ~Subshell();

   private:
    Walker& walker_;
    Place place_;
    std::size_t changes_;
  };

  struct Function {
    const Node* body = nullptr;
    bool called = false;
    bool running = false;
  };

  // walk.cpp
  Feed walk(const Node& node, Context context);
  Feed walk_kind(const Node& node, const Context& context);
  Feed sequence(const Node& node, const Context& context);
  Feed chain(const Node& node, const Context& context);
  Feed pipeline(const Node& node, const Context& context);
  void branches(const Node& node, const Context& context);
  void each(const Node& node, const Context& context);
  Feed simple(const Node& node, const Context& context);
  void call(Function& function, Args arguments, const Context& context);
  void run_text(const Arg& script, Context context);
  void admit(const std::vector<Folder>& folders);
  void cannot_read(std::string reason);
  bool spend(std::size_t work);

  // expand.cpp
  class Fields;
  void expand(const Word& word, const Context& context, std::vector<Arg>& out);
  Arg expand_whole(const Word& word, const Context& context);
  void expand_parts(const Word& word, const Context& context, Fields& fields);
  std::vector<Arg> value_of(const Part& part, const Context& context);
  std::vector<Arg> variable(const std::string& name) const;
  void assign(const std::string& name, std::optional<Arg> value);
  bool assign(const Arg& assignment);

  // run.cpp
  Feed run(Args argv, Context context);
  Feed output_of(std::string_view program, Args arguments, const Context& context) const;
  bool builtin(std::string_view program, Args arguments, const Context& context);
  void change_folder(std::string_view program, Args arguments);
  void add_writes(std::size_t step, Args targets, const Write& how = {});

  // wrappers.cpp
  bool wrapper(std::size_t step, Args argv, Context context);
  bool runs_text(std::size_t step, Args argv, const Context& context);
  void shell(std::size_t step, Args arguments, const Context& context);
  void xargs(Args arguments, Context context);
  void launcher(Args argv, Context context);

  const Surroundings& surroundings_;
  Reading reading_;
  Place place_;
  std::map<std::string, Arg> variables_;
  std::vector<std::pair<std::string, std::optional<Arg>>> changes_;
  std::map<std::string, Function, std::less<>> functions_;
  std::deque<Script> scripts_;
  std::size_t work_left_;
  std::size_t unrolling_stops_at_;
  std::size_t arguments_left_;  ///< Each wrapper copies them, and one is far larger than its text.
};

}  // namespace babelci::shell
