.PHONY: run test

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
