.PHONY: run test bench fidelity

# macOS and Windows always have a desktop.
DESKTOP := $(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin MINGW% MSYS% CYGWIN%,$(shell uname))

# Opens the game. `make run ARGS="play mira bram"` passes arguments.
run:
ifneq ($(DESKTOP),)
	@scripts/system-libraries run
	cargo run --release -- $(ARGS)
else
	@echo "There is no display (neither DISPLAY nor WAYLAND_DISPLAY is set), so this runs in the terminal." >&2
	cargo run --release --no-default-features -- $(or $(ARGS),match mira bram)
endif

# The tests that need the corpus are reported as ignored where it is absent.
test:
	@scripts/system-libraries build
	cargo test $(if $(wildcard ../shared/corpus),-- --include-ignored)

# The figures of docs/performance.md. It needs valgrind, and measures the bundled fighters where the corpus is absent.
CORPUS ?= ../shared/corpus
MEASURED := $(wildcard $(CORPUS)/elecbyte/chars/kfm $(addprefix $(CORPUS)/community/chars/,yiori-yagami kyoudou-senna-songfu))
bench:
	cargo build --release --no-default-features
	scripts/count-instructions $(or $(wildcard $(CORPUS)/elecbyte/stages/kfm.def),shrine) $(or $(MEASURED),mira bram)
	cargo bench --no-default-features --bench snapshot

# Fresh figures for docs/compatibility.md, from a new seed. MUGEN_DIR names an unpacked M.U.G.E.N 1.1b1. For matches
# between real characters, MANIFEST and CHARS name a crowd and STAGES its stages. ARGS="--count 5" passes options.
MANIFEST ?= $(wildcard $(CORPUS)/crowd/manifest.tsv)
CHARS ?= target/crowd/chars
STAGES ?= $(wildcard $(addprefix $(CORPUS)/elecbyte/stages/,kfm.def stage0.def))
fidelity: $(if $(MANIFEST),$(CHARS))
	@test -n "$(MUGEN_DIR)" || { echo "Set MUGEN_DIR, as tests/conformance/README.md describes." >&2; exit 2; }
	$(if $(STATEDEF),,cargo build --release --no-default-features)
	python3 -m conformance figures $(or $(STATEDEF),target/release/statedef) target/fidelity --mugen "$(MUGEN_DIR)" \
		$(if $(MANIFEST),--crowd $(MANIFEST) $(CHARS)) $(if $(STAGES),--stages $(STAGES)) $(ARGS)

target/crowd/chars:
	$(CORPUS)/crowd/unpack target/crowd
