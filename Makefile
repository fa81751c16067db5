# Short names for the usual jobs. CMake does the work, and can be used without this file.

PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=

generator = $(if $(wildcard build/CMakeCache.txt),,$(if $(shell command -v ninja),-G Ninja))
configure = cmake -S . -B build $(generator) --log-level=WARNING -DCMAKE_UNITY_BUILD=ON $(CMAKE_FLAGS)
compile = MAKEFLAGS= cmake --build build --parallel $(JOBS)
ctest = ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

.PHONY: all demo test-programs test test-all test-outside test-hosts test-package test-platforms \
        bench lint format reference install package clean
.NOTPARALLEL:

all:
	$(configure)
	$(compile) --target program

demo: packages-build all
	build/babelci demo

test-programs: packages-test
	$(configure) -DBABELCI_TESTS=ON
	$(compile)

test: test-programs
	$(ctest) --label-exclude 'outside|hosts|package'

test-all: test test-outside

test-outside: packages-outside test-programs
	.ci/node-modules outside
	.ci/conda-packages python
	.ci/conda-packages git
	$(ctest) --label-regex outside

test-hosts: packages-hosts test-programs
	.ci/node-modules hosts $(CLIENTS)
	$(ctest) --label-regex hosts

test-package: packages-package test-programs
	$(ctest) --label-regex package

test-platforms: packages-platforms
	JOBS=$(JOBS) .ci/compile-macos --with-tests
	JOBS=$(JOBS) .ci/test-arm

bench: packages-test all
	python3 tests/bench/run.py build/babelci

lint: packages-lint
	JOBS=$(JOBS) .ci/lint

format:
	.ci/lint --format

reference: all
	build/babelci manual --markdown >docs/commands.md
	python3 src/clients/write_types.py

install: all
	cmake --install build --prefix "$(PREFIX)" --strip

package: all
	rm -rf build/packages
	cpack --config build/CPackConfig.cmake -B build/packages
	python3 -B src/clients/pack.py build/packages/babelci-*.tar.gz
	src/clients/homebrew/write-formula.sh "$$(build/babelci --version | cut -d ' ' -f 2)" build/packages $(RELEASE_URL)

clean:
	rm -rf build build-lint build-sanitize build-portability build-macos build-arm

packages-%:
	@.ci/packages $*
