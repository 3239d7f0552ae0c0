# A front for CMake. Each target installs the packages that it lacks.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
CTEST_FLAGS ?=

build_in = cmake -S . -B $(1) --log-level=WARNING $(2) $(CMAKE_FLAGS) && \
           cmake --build $(1) --parallel $(JOBS)
run_tests = cd $(BUILD) && ctest --output-on-failure --parallel $(JOBS) $(CTEST_FLAGS)
MAKEFLAGS += --no-print-directory

.PHONY: all demo test test-all lint format platforms bench playground npm-package unity-package \
        windows-package python-package blender-addon install package clean

all:
	@scripts/need-packages build
	@$(call build_in,$(BUILD),-DBUILD_TESTING=OFF)

# The scene has planted faults, so the right exit status is 1.
demo: all
	@printf '\n$$ %s\n' '$(BUILD)/overlap2d check examples/room.obj'
	@$(BUILD)/overlap2d check examples/room.obj; test $$? -eq 1

test:
	@scripts/need-packages build test
	@$(call build_in,$(BUILD),-DBUILD_TESTING=ON -DOV2_TEST_ALL=OFF)
	@$(run_tests)

test-all: node_modules/.package-lock.json
	@scripts/need-packages build test test-all recipes package browser mono wasm wine blender window
	@$(call build_in,$(BUILD),-DBUILD_TESTING=ON -DOV2_TEST_ALL=ON -DOV2_BUILD_PYTHON=ON)
	@$(run_tests)

node_modules/.package-lock.json: package-lock.json
	@scripts/need-packages npm
	@npm ci --ignore-scripts --no-audit --no-fund

lint: node_modules/.package-lock.json
	@scripts/need-packages build test bench lint
	@scripts/lint-python $(BUILD)
	@scripts/lint $(BUILD)/lint $(JOBS)

format: node_modules/.package-lock.json
	@scripts/need-packages lint
	@git ls-files --cached --others --exclude-standard '*.c' '*.h' '*.cpp' | xargs clang-format -i
	@git ls-files --cached --others --exclude-standard '*.js' '*.css' '*.html' | \
	    xargs node_modules/.bin/prettier --log-level warn --write
	@scripts/lint-csharp $(BUILD)/lint --fix
	@scripts/lint-python $(BUILD) --fix

platforms:
	@scripts/need-packages build wasm node platforms
	@scripts/check-platforms $(BUILD)/platforms

bench:
	@scripts/need-packages build bench blender
	@$(call build_in,$(BUILD)/bench,-DBUILD_TESTING=OFF -DOV2_BUILD_BENCH=ON -DOV2_BUILD_PYTHON=ON)
	@cmake --build $(BUILD)/bench --target run_benchmarks
	@bench/python_races $(BUILD)/bench

playground:
	@scripts/need-packages wasm node
	@web/playground/build $(BUILD)/playground

npm-package: playground node_modules/.package-lock.json
	@bindings/js/pack $(BUILD)/playground

unity-package:
	@scripts/need-packages node
	@bindings/unity/pack $(BUILD)/unity

windows-package:
	@scripts/need-packages cross
	@packaging/windows/pack $(BUILD)

python-package:
	@scripts/need-packages cross
	@bindings/python/pack $(BUILD)

blender-addon:
	@scripts/need-packages cross
	@bindings/blender/pack $(BUILD)

# After `make`, so that nothing is built as root.
install:
	@cmake --install $(BUILD)

package: all
	@scripts/need-packages package
	@cmake --build $(BUILD) --target package

clean:
	rm -rf $(BUILD)
