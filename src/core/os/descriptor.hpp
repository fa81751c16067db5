#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "babelci/result.hpp"

namespace babelci::os {

/// An open file or pipe, closed on destruction.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void close();

 private:
  int number_ = -1;
};

/// "cannot ACTION PATH: reason", from errno, with a hint for the usual causes.
Error system_error(std::string_view action, std::string_view path);

/// Appends up to `most` bytes and gives their count: 0 at the end, -1 with errno set.
long read_some(int descriptor, std::string& buffer, std::size_t most);

/// False with errno set when not everything could be written.
bool write_all(int descriptor, std::string_view bytes);

/// Waits until what was written would survive a power cut. False with errno set.
bool flush_to_disk(int descriptor);

}  // namespace babelci::os
