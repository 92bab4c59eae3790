//! The one place where commands hand a match or a replay to the window.

use std::path::PathBuf;

use super::Outcome;
use crate::fight::setup::Setup;
use crate::tools::replay::Replay;

/// The devices that the command line switched off.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Silenced {
    /// Play neither sounds nor music
    #[arg(long)]
    pub nosound: bool,
    /// Play no music
    #[arg(long)]
    pub nomusic: bool,
    /// Ignore pads
    #[arg(long)]
    pub nojoy: bool,
}

/// Why there can be no window, if there cannot.
pub fn obstacle() -> Option<&'static str> {
    let has = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_display = cfg!(all(unix, not(target_os = "macos")));
    if !cfg!(feature = "window") {
        Some("this build has no window")
    } else {
        (needs_display && !has("DISPLAY") && !has("WAYLAND_DISPLAY")).then_some("there is no display")
    }
}

/// Plays a match in the window, which closes when it ends, and writes its replay to `replay`.
pub fn play(_setup: Setup, _silenced: Silenced, _replay: Option<PathBuf>) -> Outcome {
    Err("the window cannot show a match yet".into())
}

/// Shows a replay in the window, with fast-forward.
pub fn watch(_replay: Replay) -> Outcome {
    Err("the window cannot show a replay yet".into())
}
