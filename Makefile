# Short names for the usual jobs. CMake does the work.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
MOVINGAI ?= $(wildcard ../shared/data/movingai)
JAVA ?= java

# Configuring every time is quick, and picks up libraries that were installed since.
configure = scripts/configure.sh "$(BUILD)" $(CMAKE_FLAGS)
compile = MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)" --parallel $(JOBS)
absolute = $(if $(filter /%,$(firstword $(1))),$(1),$(if $(1),$(CURDIR)/$(1)))

.PHONY: all demo examples test bench lint format clean help
.NOTPARALLEL:

all: ## install what is missing, and build build/wits
	@scripts/setup.sh build
	@$(configure)
	@$(compile) --target wits_program

demo: all ## play a deathmatch between the stock bots
	@if [ -t 1 ]; then watch="--watch --minutes 0.5"; fi; set -x; \
	"$(BUILD)/wits" match deathmatch default:2 hard:2 $$watch

examples: all ## build the example programs into build/examples
	@$(compile) --target example_programs

test: ## build and run the tests
	@scripts/setup.sh build test
	@$(configure)
	@$(compile)
	@ctest --test-dir "$(BUILD)" --parallel $(JOBS) --output-on-failure --no-tests=error

bench: ## run the benchmarks; docs/performance.md lists the peers that it takes
	@scripts/setup.sh build $(if $(BTCPP)$(QT),c++)
	@$(configure) -DWITS_BTCPP="$(call absolute,$(BTCPP))" \
	    -DWITS_QT="$(call absolute,$(QT))" \
	    -DWITS_MOVINGAI="$(call absolute,$(MOVINGAI))" \
	    -DWITS_CLIPS="$(call absolute,$(CLIPS))" \
	    -DWITS_JGOMAS="$(call absolute,$(JGOMAS))" \
	    -DWITS_GPGOAP="$(call absolute,$(GPGOAP))" -DWITS_PDDL="$(call absolute,$(PDDL))" \
	    -DWITS_DOWNWARD="$(call absolute,$(DOWNWARD))" \
	    -DWITS_JASON="$(call absolute,$(JASON))" \
	    -DWITS_JAVA="$(if $(findstring /,$(JAVA)),$(call absolute,$(JAVA)),$(JAVA))"
	@$(compile) --target bench

lint: ## check format, includes, headers, the library's symbols and clang-tidy
	@scripts/setup.sh build test c++ lint
	@$(configure)
	@$(compile)
	@scripts/lint.sh "$(BUILD)" $(JOBS)

format: ## rewrite the C and C++ files in the project's format
	@scripts/setup.sh format
	@scripts/list-sources.sh | xargs clang-format -i

clean: ## remove what was built
	rm -rf build build-*/

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-10s%s\n", $$1, $$2 }' Makefile
