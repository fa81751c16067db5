#include "core/os/git_objects.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/limits.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

Error git_stopped() { return missing_object_error("something that git cat-file needs"); }

}  // namespace

Result<GitObjects> GitObjects::open(const Git& git) {
  Launch launch = git.launch({"cat-file", "--batch", "--follow-symlinks"});
  launch.err = Stream::discard;
  Child child = TRY(Child::start(launch));
#ifdef F_SETPIPE_SZ
  ::fcntl(child.out.number(), F_SETPIPE_SZ, 1 << 20);  // Lets git run further ahead.
#endif
  return GitObjects(std::move(child));
}

Status GitObjects::request(const std::string& object) {
  if (!write_all(child_.in.number(), object + "\n")) return git_stopped();
  return {};
}

Status GitObjects::fill(std::size_t most) {
  if (read_some(child_.out.number(), buffer_, most) <= 0) return git_stopped();
  return {};
}

Result<std::optional<Result<std::string>>> GitObjects::next() {
  using Answer = std::optional<Result<std::string>>;
  constexpr std::size_t header_room = 8 << 10;
  constexpr std::size_t chunk = 256 << 10;
  while (buffer_.find('\n') == std::string::npos) TRY(fill(header_room));
  const std::string header = buffer_.substr(0, buffer_.find('\n'));
  buffer_.erase(0, header.size() + 1);
  const std::vector<std::string_view> fields = text::split(header, ' ');
  // A link that leads nowhere, or out of the tree, has a header of two words and a body.
  const bool is_bad_link =
      fields.size() == 2 && fields[1].find_first_not_of("0123456789") == std::string::npos;
  if (!is_bad_link &&
      (fields.size() != 3 || header.ends_with(" missing") || header.ends_with(" submodule")))
    return Answer();

  const std::size_t size = std::strtoull(fields.back().data(), nullptr, 10);
  const bool usable = fields[1] == "blob" && size <= limits::document_bytes;
  std::size_t wanted = size + 1;
  if (usable) buffer_.reserve(wanted);
  while (buffer_.size() < wanted) {
    if (!usable) wanted -= std::exchange(buffer_, {}).size();
    TRY(fill(std::min(chunk, wanted - buffer_.size())));
  }
  std::string bytes = std::exchange(buffer_, buffer_.substr(wanted));
  if (is_bad_link) return Answer();
  if (!usable)
    return Answer(Error{fields[1] == "blob" ? "larger than the limit of 256 MiB" : "not a file"});
  bytes.resize(size);
  return Answer(std::move(bytes));
}

}  // namespace babelci::os
