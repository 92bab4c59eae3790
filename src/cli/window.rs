//! The one place where commands open the window.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use super::Outcome;
use crate::content::claim::Claim;
use crate::fight::world::setup::Setup;
use crate::format::problem::Problem;
use crate::online::Party;
use crate::platform_game::Level;
use crate::script::character::Character;
use crate::session::game::Game;
use crate::session::replay::Replay;
use crate::tournament::Played;

// The devices that the command line switched off.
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

/// Why a command that can do without a window must, if it must. Windows and macOS always have a display.
pub fn obstacle() -> Option<&'static str> {
    let has = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_display = cfg!(all(unix, not(target_os = "macos")));
    if !cfg!(feature = "window") {
        Some("this build has no window")
    } else if has("STATEDEF_NO_WINDOW") {
        Some("STATEDEF_NO_WINDOW is set")
    } else {
        (needs_display && !has("DISPLAY") && !has("WAYLAND_DISPLAY")).then_some("there is no display")
    }
}

/// What the window opens with.
#[cfg_attr(not(feature = "window"), allow(dead_code))]
#[allow(clippy::large_enum_variant, reason = "a run makes only one")]
pub enum Opening {
    /// With what was wrong with the game.
    Title(Vec<Problem>),
    /// With a rematch to follow.
    Match(Setup),
    Training(Setup),
    /// The window closes when it ends, and its replay and its result are written.
    OneMatch {
        setup: Setup,
        replay: Option<Claim>,
        log: Option<Claim>,
    },
    /// `speed` is a multiple of full speed.
    Show {
        matches: Receiver<Played>,
        seen: Sender<()>,
        speed: u32,
    },
    Replay(Replay),
    /// With what the command line chose.
    Online {
        party: Party,
        fighter: Option<PathBuf>,
        stage: Option<PathBuf>,
        ai_level: i32,
        replay: Option<Claim>,
    },
    Platformer(Level),
    Viewer {
        character: Arc<Character>,
        action: i32,
    },
}

#[cfg(feature = "window")]
pub fn open(opening: Opening, game: Game, silenced: Silenced) -> Outcome {
    use crate::app::{self, Arena, Devices, Lounge, Menus, Platformer, Purpose, Screen, Shell, Show, Storage, Viewer};

    let mut shell = Shell::new(game, Storage::of_user())?;
    shell.devices = Devices { sound: !silenced.nosound, music: !silenced.nomusic, pads: !silenced.nojoy };
    let first: Box<dyn Screen> = match opening {
        Opening::Title(problems) => Box::new(Menus::new(&mut shell, problems)?),
        Opening::Match(setup) => Box::new(Arena::new(setup, Purpose::Versus, &mut shell)?),
        Opening::Training(setup) => Box::new(Arena::new(setup, Purpose::Training, &mut shell)?),
        Opening::OneMatch { setup, replay, log } => {
            Box::new(Arena::new(setup, Purpose::Once { replay, log }, &mut shell)?)
        }
        Opening::Show { matches, seen, speed } => Box::new(Show::new(matches, seen, speed)),
        Opening::Replay(replay) => Box::new(Arena::replaying(replay, &mut shell)?),
        Opening::Viewer { character, action } => Box::new(Viewer::new(character, action)?),
        Opening::Online { party, fighter, stage, ai_level, replay } => {
            Box::new(Lounge::new(party, fighter, stage, ai_level, replay))
        }
        Opening::Platformer(level) => Box::new(Platformer::new(level)?),
    };
    app::run(shell, first)?;
    Ok(std::process::ExitCode::SUCCESS)
}

#[cfg(not(feature = "window"))]
pub fn open(_: Opening, _: Game, _: Silenced) -> Outcome {
    Err("this build has no window; build with the cargo feature `window` to play, or see --help".into())
}
