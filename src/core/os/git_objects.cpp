#include "core/os/git_objects.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/limits.hpp"
#include "core/base/try.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

Error git_stopped() {
  return {"git cat-file stopped early",
          "Check the repository with `git fsck`. A partial clone needs its files fetched first."};
}

}  // namespace

Result<GitObjects> GitObjects::open(const Git& git) {
  Launch launch = git.launch({"cat-file", "--batch"});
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
  if (fields.size() != 3 || header.ends_with(" missing")) return Answer();

  const std::size_t size = std::strtoull(fields[2].data(), nullptr, 10);
  const bool usable = fields[1] == "blob" && size <= limits::document_bytes;
  std::size_t wanted = size + 1;
  if (usable) buffer_.reserve(wanted);
  while (buffer_.size() < wanted) {
    if (!usable) wanted -= std::exchange(buffer_, {}).size();
    TRY(fill(std::min(chunk, wanted - buffer_.size())));
  }
  std::string bytes = std::exchange(buffer_, buffer_.substr(wanted));
  if (!usable)
    return Answer(Error{fields[1] == "blob" ? "larger than the limit of 256 MiB" : "not a file"});
  bytes.resize(size);
  return Answer(std::move(bytes));
}

Result<std::optional<std::string>> GitObjects::read(const std::string& object) {
  TRY(request(object));
  std::optional<Result<std::string>> answer = TRY(next());
  if (!answer) return std::optional<std::string>();
  if (!*answer) return Error{.message = answer->error().message, .file = object};
  return std::optional(*std::move(*answer));
}

}  // namespace babelci::os
