#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/os/descriptor.hpp"

/// The two ends of a stream of lines, for a loop that must never wait on either.
namespace babelci::os {

class Inlet {
 public:
  /// Gets a line without its line feed, or an Error in place of one beyond the limit.
  using Receiver = std::function<void(const Result<std::string_view>&)>;

  explicit Inlet(Descriptor source) : source_(std::move(source)) {}

  /// -1 once the stream has ended.
  int number() const { return source_.number(); }
  bool is_open() const { return source_.is_open(); }
  bool is_ready() const;
  /// Reads once, and closes at the end of the stream. Call it only when there is input.
  void read(const Receiver& receive);
  /// Stops reading. What has come of an unfinished line counts as a line.
  void finish(const Receiver& receive);

 private:
  Descriptor source_;
  std::string unfinished_;
  bool skipping_ = false;
};

class Outlet {
 public:
  explicit Outlet(Descriptor sink) : sink_(std::move(sink)) {}

  /// -1 once it is closed, or its reader has gone.
  int number() const { return sink_.number(); }
  bool is_open() const { return sink_.is_open(); }
  std::size_t backlog() const { return queue_.size() - sent_; }

  void push(std::string bytes);
  /// Writes what the reader has room for.
  void write();
  /// Writes everything, however long that takes.
  void flush();
  void close();
  /// An Error when output was lost for another reason than its reader's leaving.
  const Status& status() const { return status_; }

 private:
  void give_up();

  Descriptor sink_;
  Status status_;
  std::string queue_;
  std::size_t sent_ = 0;
};

}  // namespace babelci::os
