.PHONY: run test bench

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

test:
	@scripts/system-libraries build
	cargo test

# The figures of docs/performance.md. It needs valgrind, and measures the bundled fighters where the corpus is absent.
CORPUS ?= ../shared/corpus
MEASURED := $(wildcard $(CORPUS)/elecbyte/chars/kfm $(addprefix $(CORPUS)/community/chars/,yiori-yagami kyoudou-senna-songfu))
bench:
	cargo build --release --no-default-features
	scripts/count-instructions $(or $(wildcard $(CORPUS)/elecbyte/stages/kfm.def),shrine) $(or $(MEASURED),mira bram)
	cargo bench --no-default-features --bench snapshot
