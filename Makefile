# Short names for the usual jobs. CMake does the work.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
JAVA ?= java
STUDIO ?= ON
PREFIX ?= /usr/local
FUZZ ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 60
SOAK_TICKS ?= 10000000
# The tests in which threads meet.
THREADED = base.pool agent.population agent.services contract.determinism contract.snapshots \
    contract.trace contract.rollback goap.snapshots arena.threads arena.planners server.link \
    server.network

# Configuring every time is quick, and picks up libraries that were installed since.
configure = scripts/configure.sh "$(BUILD)" -DWITS_STUDIO=$(STUDIO) $(CMAKE_FLAGS)
compile = MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)" --parallel $(JOBS)
absolute = $(if $(filter /%,$(firstword $(1))),$(1),$(if $(1),$(CURDIR)/$(1)))

.PHONY: all studio-packages install packages reference demo examples unity test test-studio test-shipping test-threads soak fuzz bench lint format clean help
.NOTPARALLEL:

all: studio-packages ## install what is missing, and build build/wits
	@scripts/setup.sh build
	@$(configure)
	@$(compile) --target wits_program

# Those of the studio's page. STUDIO=OFF builds all else without Node.
studio-packages:
ifeq ($(STUDIO),ON)
	@scripts/setup.sh studio
	@studio/tools/install.sh
endif

demo: all ## play a deathmatch between the stock bots, and make a page of it
	@if [ -t 1 ]; then watch="--watch --minutes 0.5"; fi; set -x; \
	"$(BUILD)/wits" match deathmatch default:2 hard:2 --record "$(BUILD)/demo.replay" $$watch
ifeq ($(STUDIO),ON)
	"$(BUILD)/wits" view "$(BUILD)/demo.replay" -o "$(BUILD)/demo.html"
else
	@echo "This build has no studio, so no page is made. 'wits view $(BUILD)/demo.replay' plays the match again."
endif

install: all ## install into PREFIX, which can be moved afterwards
	@$(compile) --target shipped
	@cmake --install "$(BUILD)" --prefix "$(PREFIX)" >/dev/null
	@echo "Installed into $(PREFIX)"

reference: ## write the API's reference into build/reference
	@scripts/setup.sh build package
	@$(configure)
	@$(compile) --target reference

packages: studio-packages ## make a .deb and a .tar.gz in build/packages
	@scripts/setup.sh build package
	@$(configure)
	@$(compile) --target shipped
	@cpack --config "$(BUILD)/CPackConfig.cmake" >/dev/null
	@ls "$(BUILD)"/packages/wits*

examples: all ## build the example programs into build/examples
	@$(compile) --target example_programs

unity: ## make the Unity package, with the native library in it, in build/unity
	@scripts/setup.sh build
	@$(configure)
	@$(compile) --target unity_package

test: studio-packages ## build and run the tests
	@scripts/setup.sh build test
	@$(configure)
	@$(compile)
	@ctest --test-dir "$(BUILD)" --parallel $(JOBS) --output-on-failure --no-tests=error

test-studio: all ## run the studio's tests in Chromium
	@scripts/setup.sh browser
	@$(compile) --target example_programs
	@WITS="$(call absolute,$(BUILD))/wits" studio/tools/test.sh

test-shipping: packages examples ## install and use Wits in each way that docs/installing.md gives
	@scripts/setup.sh build c++ python ship cross
	@for test in tests/shipping/test_*.sh; do echo "$$test"; "$$test" "$(BUILD)" || exit; done

test-threads: ## run the tests of crowds and of the server under ThreadSanitizer
	@scripts/setup.sh build test fuzz
	@CC=clang CFLAGS="-O1 -g" scripts/configure.sh build-threads -DCMAKE_BUILD_TYPE=None \
	    -DWITS_SANITIZE=thread -DWITS_STUDIO=OFF -DWITS_INSTALL=OFF $(CMAKE_FLAGS)
	@MAKEFLAGS=--no-print-directory cmake --build build-threads --parallel $(JOBS) \
	    --target $(addprefix test_,$(subst .,_,$(THREADED)))
	@WITS_QUICK_TESTS=1 ctest --test-dir build-threads --parallel $(JOBS) --output-on-failure \
	    --no-tests=error -R "^($$(echo $(THREADED) | tr ' ' '|'))$$"

soak: ## tick each engine SOAK_TICKS times, and check that its memory stays flat
	@scripts/setup.sh build test
	@$(configure)
	@$(compile) --target test_contract_memory
	@WITS_SOAK_TICKS=$(SOAK_TICKS) "$(BUILD)/tests/contract/test_contract_memory"

fuzz: ## fuzz each reader, or those in FUZZ, for FUZZ_SECONDS
	@scripts/setup.sh build test fuzz
	@for name in $(FUZZ); do JOBS=$(JOBS) scripts/fuzz.sh $$name $(FUZZ_SECONDS) || exit; done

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

lint: studio-packages ## run the static checks, on the C and on the studio
	@scripts/setup.sh build test c++ python lint
	@$(configure)
	@$(compile)
	@scripts/lint.sh "$(BUILD)" $(JOBS)

format: studio-packages ## rewrite the C, C++ and studio files in the project's format
	@scripts/setup.sh format
	@scripts/list-sources.sh | xargs clang-format -i
	@cd studio && npm run --silent format

clean: ## remove what was built
	rm -rf build build-*/ studio/node_modules

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-13s%s\n", $$1, $$2 }' Makefile
