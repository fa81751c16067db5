// The program's allocator: malloc, with large blocks in large pages where Linux has them. That
// saves a large handoff most of its page faults. The library leaves this choice to its users.

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

void* operator new(std::size_t size) {
  constexpr std::size_t large_page = std::size_t{2} << 20U;
  char* const block = static_cast<char*>(std::malloc(size != 0 ? size : 1));
  if (block == nullptr) throw std::bad_alloc();
  if (size >= large_page) {
    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(block) % large_page;
    ::madvise(block + lead, (size - lead) / large_page * large_page, MADV_HUGEPAGE);
  }
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
