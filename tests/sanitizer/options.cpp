// A sanitizer's report exits 1 by default, which a test would take for a failed check. Tests clear
// the environment, so the options are linked in.

extern "C" {

const char* __asan_default_options() { return "abort_on_error=1"; }

const char* __ubsan_default_options() { return "abort_on_error=1:print_stacktrace=1"; }
}
