// OpenSSL and SQLite refer to name look-up and to loading plug-ins. babelci uses neither, and
// glibc's versions do not work in a static program, so the linker sends those calls here.

#include <netdb.h>

extern "C" {

void* __wrap_dlopen(const char* /*file*/, int /*mode*/) { return nullptr; }

hostent* __wrap_gethostbyname(const char* /*name*/) { return nullptr; }

int __wrap_getaddrinfo(const char* /*node*/, const char* /*service*/, const addrinfo* /*hints*/,
                       addrinfo** /*found*/) {
  return EAI_FAIL;
}
}
