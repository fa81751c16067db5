include(CMakeFindDependencyMacro)
find_dependency(OpenSSL 3 COMPONENTS Crypto)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/babelciTargets.cmake")
