// The linker sends here the calls that a static babelci does without.

#include <netdb.h>

extern "C" {

// OpenSSL and SQLite refer to name look-up and to loading plug-ins. babelci uses neither, and
// glibc's versions do not work in a static program.
void* __wrap_dlopen(const char* /*file*/, int /*mode*/) { return nullptr; }

hostent* __wrap_gethostbyname(const char* /*name*/) { return nullptr; }

int __wrap_getaddrinfo(const char* /*node*/, const char* /*service*/, const addrinfo* /*hints*/,
                       addrinfo** /*found*/) {
  return EAI_FAIL;
}

// The constructor and destructor of std::ios_base::Init. CLI11 includes <iostream>, which before
// g++ 13 sets up std::cout and the locale at every start. Nothing here prints to a standard stream.
void __wrap__ZNSt8ios_base4InitC1Ev(void* /*object*/) {}
void __wrap__ZNSt8ios_base4InitD1Ev(void* /*object*/) {}
}
