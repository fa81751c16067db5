#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>

#include "guard/shell/braces.hpp"
#include "guard/shell/effects.hpp"
#include "guard/shell/switches.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::shell {

/// Follows a script in the order that it would run, keeping track of folders and variables.
class Walker {
 public:
  Walker(const Surroundings& surroundings, Wrappers wrappers, std::size_t script_size);
  Reading read(std::string_view script, Dialect dialect);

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
    Dialect dialect = Dialect::posix;
    std::optional<std::size_t> started_by{};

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
    Environment environment;
    bool refuses_unset = false;  ///< `set -u`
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

  /// A variable's words. Only an array has more or fewer than one.
  using Value = std::shared_ptr<const std::vector<Arg>>;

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
  Feed each(const Node& node, const Context& context);
  Feed simple(const Node& node, const Context& context);
  void call(Function& function, Args arguments, const Context& context);
  void run_text(const Arg& script, Context context);
  void admit(const std::vector<Folder>& folders);
  void cannot_read(std::string reason);
  bool spend(std::size_t work);

  // redirections.cpp
  Feed redirected(const Node& node, Context context);
  void hand_over(std::size_t redirection, bool to_command);
  void change_use(std::size_t first_step, Use from, std::optional<Use> to);
  void spare_names(std::size_t first_step);
  bool holds_setting(const Arg& word) const;
  void note_assigned(const Arg& assignment, std::size_t first_step);
  bool prints_variables(const Step& step) const;
  void settle_loads();

  // outputs.cpp
  Feed output_of(Args argv, const Context& context) const;
  std::vector<Arg> files_listed(std::string_view program, Args arguments,
                                const Context& context) const;

  // expand.cpp
  class Fields;
  void expand(const Word& word, const Context& context, std::vector<Arg>& out);
  Arg expand_whole(const Word& word, const Context& context);
  void expand_pieces(const Pieces& pieces, const Context& context, Fields& fields);
  Feed output_of(const Part& part, const Context& context);
  std::vector<Arg> value_of(const Part& part, const Context& context);

  // variables.cpp
  std::vector<Arg> variable(const std::string& name) const;
  std::optional<std::vector<Arg>> parameter(std::string_view source) const;
  void store(const std::string& name, std::vector<Arg> words);
  void assign(const std::string& name, std::optional<Arg> value);
  void assign(const Arg& assignment);
  bool assign_array(const Word& word, const Context& context);
  void export_variable(const Arg& assignment);
  void start_shell();
  void note_set(const std::string& name);
  void note_tested(const Node& node);
  bool builtin(std::string_view program, Args arguments, const Context& context);

  // run.cpp
  Feed run(Args argv, Context context);
  Feed perform(std::size_t step, Args argv, const Context& context);
  void note_made_folders(std::string_view program, Args arguments);
  void change_folder(std::string_view program, Args arguments);
  void add_paths(std::size_t step, Args targets, const Access& how);

  // wrappers.cpp
  bool wrapper(std::size_t step, Args argv, Context context);
  bool runs_text(std::size_t step, Args argv, const Context& context);
  void shell(std::size_t step, Args arguments, const Context& context);
  void xargs(Args arguments, Context context);
  void windows_shell(std::size_t step, Args argv, Context context);

  // launchers.cpp
  bool declared_wrapper(std::size_t step, Args argv, Context context);
  void launcher(Args argv, Context context);
  void listed_launcher(Args argv, const Context& context);
  void git_launcher(Args arguments, Context context);
  void start_lines(std::vector<Arg> lines, const Context& context);
  void start(Args command, const Context& context);

  const Surroundings& surroundings_;
  Wrappers wrappers_;
  Switches switches_;
  Reading reading_;
  Place place_;
  std::map<std::string, Value, std::less<>> variables_;
  std::vector<std::pair<std::string, Value>> changes_;
  std::map<std::string, Function, std::less<>> functions_;
  std::set<std::string> made_;  ///< The folders that the text makes.
  /// For each variable that the text assigns, whether a setting may have gone into it.
  std::map<std::string, bool, std::less<>> may_hold_setting_;
  std::deque<Script> scripts_;
  std::size_t work_left_;
  std::size_t unrolling_stops_at_;
  std::size_t arguments_left_;  ///< Each wrapper copies them, and one is far larger than its text.
};

}  // namespace babelci::shell
