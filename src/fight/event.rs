//! What a tick reports, as data. Sound, `explain` and the debug overlay read these; none has its own copy of a rule.

use super::actor::Handle;
pub use super::commands::{Flaw, Slip};
use super::hit::{Passing, Refusal, Unguarded};
use super::round::Announcement;
use super::world::setup::Setup;
use super::world::slot::Side;
use crate::format::problem::Span;
use crate::script::parameter::Origin;
use crate::script::state::{Controller, State};
use crate::script::trigger::Redirect;
use crate::script::value::Value;
use crate::script::words::Waveform;

/// A controller in a character's states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ControllerRef {
    pub entrant: usize,
    /// An index into the character's states.
    pub state: usize,
    pub controller: usize,
}

impl ControllerRef {
    pub fn state(self, setup: &Setup) -> &State {
        &setup.character(self.entrant).states[self.state]
    }

    pub fn line(self, span: Span) -> Line {
        Line { entrant: self.entrant, state: self.state, span }
    }

    pub fn controller(self, setup: &Setup) -> &Controller {
        &self.state(setup).controllers[self.controller]
    }
}

/// A line of a character's states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub entrant: usize,
    pub state: usize,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    StateChanged {
        actor: Handle,
        from: i32,
        to: i32,
    },
    /// An attack made contact. `attacker` is a projectile's owner.
    Contact {
        attacker: Handle,
        victim: Handle,
        source: ControllerRef,
        kind: ContactKind,
        damage: i32,
    },
    /// An armed attack was tried on a victim and did not land.
    Refused {
        attacker: Handle,
        victim: Handle,
        source: ControllerRef,
        reason: Refusal,
    },
    ProjectilesClashed {
        owners: [Handle; 2],
        sources: [ControllerRef; 2],
        priorities: [i32; 2],
    },
    KnockedOut {
        actor: Handle,
    },
    Announced(Announcement),
    Sound(Sound),
    /// Channel -1 stops every sound.
    StopSound {
        actor: Handle,
        channel: i32,
    },
    PanSound {
        actor: Handle,
        channel: i32,
        x: f32,
    },
    /// `amplitude` is a cubic in the ticks since now, out of 255.
    Rumble {
        side: Side,
        waveform: Waveform,
        ticks: i32,
        amplitude: [f32; 4],
    },
    /// DisplayToClipboard, AppendToClipboard or ClearClipboard ran; its text is in the controller.
    Clipboard {
        actor: Handle,
        source: ControllerRef,
        values: [Option<Value>; 6],
    },
    /// Without a line, the engine's own work met it.
    Warning {
        actor: Handle,
        line: Option<Line>,
        warning: Warning,
    },
    /// A controller of `attacker`'s states took life from one of the other team, as in a throw.
    Hurt {
        attacker: Handle,
        victim: Handle,
        source: ControllerRef,
        damage: i32,
    },

    // These, like `Refused`, need more `Detail`.
    Phase(&'static str),
    Turn(Handle),
    Fired {
        actor: Handle,
        source: ControllerRef,
    },
    /// Its triggers were not tested: the actor is in a hit pause, or else `persistent` holds it back.
    Skipped {
        actor: Handle,
        source: ControllerRef,
        in_hit_pause: bool,
    },
    /// The trigger line at `span` was false. A `Part` follows for each of its `Expression::parts`.
    FalseTrigger {
        actor: Handle,
        source: ControllerRef,
        span: Span,
    },
    Part(Value),
    /// A controller's triggers and parameters drew random numbers. Without a source, dust did.
    Drew {
        actor: Handle,
        source: Option<ControllerRef>,
        count: u32,
    },
    /// The last step of the state owner's definition with this index was entered, and whether that completed it.
    Command {
        actor: Handle,
        entrant: usize,
        definition: usize,
        outcome: Result<(), Slip>,
    },
    /// A ReversalDef, or a `hitflag` with P, was near another's attack and did not stop it.
    Passed {
        defender: Handle,
        attacker: Handle,
        source: ControllerRef,
        reason: Passing,
    },
    /// Why the `Contact` that follows was not guarded.
    Unguarded(Unguarded),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactKind {
    Hit,
    /// A hit that landed together with the victim's own.
    Trade,
    Guarded,
    /// A HitOverride took it.
    Overridden,
    /// `attacker`'s ReversalDef caught `victim`'s attack.
    Reversal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Warning {
    MissingState(i32),
    MissingAction(i32),
    TooManyHelpers,
    TooManyExplods,
    TooManyProjectiles,
    NoSuch(Redirect),
    DivisionByZero,
    RealCut,
}

/// A sound in a character's file or in the common one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundId {
    pub origin: Origin,
    /// Whose file `Origin::Own` means.
    pub entrant: usize,
    pub group: i32,
    pub number: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    pub id: SoundId,
    pub actor: Handle,
    /// One of the actor's channels, or -1 for any free one.
    pub channel: i32,
    pub low_priority: bool,
    /// 1 for full volume.
    pub volume: f32,
    pub pitch: f32,
    pub looped: bool,
    /// From the centre of the screen, in game units.
    pub x: f32,
}

impl Sound {
    pub fn plain(id: SoundId, actor: Handle, x: f32) -> Self {
        Self { id, actor, channel: -1, low_priority: false, volume: 1.0, pitch: 1.0, looped: false, x }
    }
}

/// Collects the events of the ticks that it is given to.
#[derive(Clone, Debug, Default)]
pub struct Observer {
    pub events: Vec<Event>,
    pub detail: Detail,
}

/// How much is reported. Each level adds to the one before, and is slower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// What is seen and heard.
    #[default]
    Outcomes,
    /// The controllers that fire, what they write to the clipboard, and the attacks that are refused.
    Controllers,
    /// Warnings with their lines. Every trigger is then evaluated that M.U.G.E.N would evaluate.
    Warnings,
    /// What did not happen, and why.
    Reasons,
}

impl Observer {
    pub fn new(detail: Detail) -> Self {
        Self { events: Vec::new(), detail }
    }
}
