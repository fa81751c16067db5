# Read by CPack. A package is for passing on, so Notices.cmake refuses to leave a licence out.
set(ENV{BABELCI_PACKAGING} 1)
