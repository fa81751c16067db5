#include "envelope/store/log_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/try.hpp"
#include "core/os/file.hpp"
#include "core/text/text.hpp"

namespace babelci::app {

Status append_line(const std::string& path,
                   const std::function<Result<std::string>(std::string_view present)>& compose) {
  const os::Descriptor file(::open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  struct stat status {};
  if (!file.is_open() || ::fstat(file.number(), &status) != 0)
    return os::system_error("write", path);
  if (!S_ISREG(status.st_mode)) {
    return Error{text::format("cannot append to {}: not a regular file", path),
                 "Name a file that can be read back."};
  }
  const os::Descriptor turn = TRY(os::lock(path));
  const std::string present = TRY(os::read_all(file.number(), path));
  // A writer that died in mid-line must not take this line with it.
  const bool is_torn = !present.empty() && !present.ends_with('\n');
  const std::string line = (is_torn ? "\n" : "") + TRY(compose(present)) + "\n";
  if (os::write_all(file.number(), line) && os::flush_to_disk(file.number())) return {};
  Error error = os::system_error("write", path);
  if (::ftruncate(file.number(), static_cast<off_t>(present.size())) != 0) {
    error.hint = "The last line may be cut short: remove it.";
  }
  return error;
}

}  // namespace babelci::app
