#include "core/os/zstd.hpp"

#include <zstd.h>

#include <memory>

#include "core/os/descriptor.hpp"
#include "core/text/text.hpp"

namespace babelci::os {
namespace {

class Unpacker {
 public:
  Unpacker(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {
    if (!stream_) throw std::bad_alloc();
  }

  Result<std::size_t> read(std::string& buffer, std::size_t most) {
    const std::size_t used = buffer.size();
    buffer.resize(used + most);
    ZSTD_outBuffer output{buffer.data() + used, most, 0};
    const Status status = fill(output);
    buffer.resize(used + output.pos);
    if (!status) return status.error();
    return output.pos;
  }

 private:
  Status fill(ZSTD_outBuffer& output) {
    for (;;) {
      if (input_.pos < input_.size || is_inside_frame_) {
        const std::size_t left = ZSTD_decompressStream(stream_.get(), &output, &input_);
        if (ZSTD_isError(left) != 0) return damage(ZSTD_getErrorName(left));
        is_inside_frame_ = left != 0;
        if (output.pos > 0) return {};
        if (input_.pos < input_.size) continue;
      }
      packed_.clear();
      const long count = read_some(descriptor_, packed_, ZSTD_DStreamInSize());
      if (count < 0) return system_error("read", name_);
      if (count == 0) return is_inside_frame_ ? damage("it is cut short") : Status();
      input_ = {packed_.data(), packed_.size(), 0};
    }
  }

  Error damage(std::string_view reason) const {
    return {.message = text::format("cannot unpack it: {}", text::ascii_lower(reason)),
            .hint = "Check it with `zstd --test`.",
            .file = name_};
  }

  int descriptor_;
  std::string name_;
  std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream_{ZSTD_createDStream(),
                                                                     ZSTD_freeDStream};
  std::string packed_;
  ZSTD_inBuffer input_{};
  bool is_inside_frame_ = false;
};

}  // namespace

ByteSource unpack_zstd(int descriptor, std::string name) {
  const auto unpacker = std::make_shared<Unpacker>(descriptor, std::move(name));
  return [unpacker](std::string& buffer, std::size_t most) { return unpacker->read(buffer, most); };
}

}  // namespace babelci::os
