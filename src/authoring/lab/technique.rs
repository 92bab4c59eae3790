//! The keys that a player presses to enter a command.

use std::fmt;

use crate::format::cmd::{Keys, Step, Stroke};
use crate::script::commands::{CHARGE_UNIT, Commands};

/// How long a direction is held for a stance to be taken, and for a dash to get going.
const SETTLING: usize = 4;
const DASHING: usize = 10;
/// The ticks from the start of a jump to the command, unless others are asked for.
pub const USUAL_RISE: u32 = 14;
/// Longer commands and charges are there to be impossible, as a sign that the CPU plays.
const MOST_STEPS: usize = 16;
const LONGEST_CHARGE: i32 = 300;

const D: Keys = Keys::DOWN;
const F: Keys = Keys::FORWARD;
const B: Keys = Keys::BACK;
const DF: Keys = D.union(F);
const DB: Keys = D.union(B);
/// For characters that read the keys by a scheme of their own, and so write no motion as a command.
const CUSTOMARY_MOTIONS: [&[Keys]; 11] = [
    &[D, DF, F],
    &[D, DB, B],
    &[F, D, DF],
    &[B, D, DB],
    &[D, D],
    &[B, DB, D, DF, F],
    &[F, DF, D, DB, B],
    &[D, DF, F, D, DF, F],
    &[D, DB, B, D, DB, B],
    &[D, DF, F, DF, D, DB, B],
    &[D, DB, B, DB, D, DF, F],
];
const CUSTOMARY_PAIRS: [[Keys; 2]; 6] = [
    [Keys::X, Keys::Y],
    [Keys::A, Keys::B],
    [Keys::X, Keys::A],
    [Keys::Y, Keys::B],
    [Keys::Z, Keys::C],
    [Keys::B, Keys::C],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Approach {
    Stand,
    Jump,
    Run,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Technique {
    pub approach: Approach,
    pub steps: Vec<Step>,
}

/// Keys by tick, for a fighter who faces right.
#[derive(Clone, Debug, Default)]
pub struct Performance {
    pub keys: Vec<Keys>,
    /// The tick on which the last step begins.
    pub finish: u32,
}

impl Performance {
    fn now(&self) -> Keys {
        self.keys.last().copied().unwrap_or_default()
    }

    /// M.U.G.E.N takes one change of a key on each tick, so each gets its tick.
    fn change_to(&mut self, keys: Keys, extra_ticks: usize) {
        let changes = (self.now() ^ keys).bits().count_ones() as usize;
        self.keys.extend(std::iter::repeat_n(keys, changes + extra_ticks));
    }

    pub fn facing(&self, facing: f64) -> impl Iterator<Item = Keys> {
        self.keys.iter().map(move |&keys| if facing < 0.0 { keys.mirrored() } else { keys })
    }
}

impl Technique {
    /// The buttons of its last step.
    pub fn buttons(&self) -> Keys {
        self.steps.last().map_or(Keys::empty(), |step| step.keys & Keys::BUTTONS)
    }

    pub fn quickly(&self) -> Performance {
        self.perform(USUAL_RISE, 0)
    }

    /// `rise` is the ticks that a jump goes on before the command, and `delay` those before its last step.
    pub fn perform(&self, rise: u32, delay: u32) -> Performance {
        let mut shown = Performance::default();
        match self.approach {
            Approach::Stand => {}
            Approach::Jump => shown.keys.extend((0..rise).map(|tick| if tick < 3 { Keys::UP } else { Keys::empty() })),
            Approach::Run => shown.keys.extend([F, Keys::empty()].into_iter().chain([F; DASHING])),
        }
        for (index, step) in self.steps.iter().enumerate() {
            let next = self.steps.get(index + 1);
            let is_direction = !step.keys.intersects(Keys::BUTTONS) || step.keys.intersects(Keys::DIRECTIONS);
            let others = if is_direction { shown.now() & Keys::BUTTONS } else { shown.now() } - step.keys;
            let is_down = !step.keys.is_empty() && shown.now() == others | step.keys;
            // Buttons enter the history on the first tick that brings no change.
            let entering = usize::from(step.keys.intersects(Keys::BUTTONS));
            if let Stroke::Release(charge) = step.stroke
                && (!is_down || charge > 0)
            {
                // Crouching keeps a charge from walking away.
                let crouch = if step.four_way && step.keys == B && charge > 0 { D } else { Keys::empty() };
                let charging = if charge > 0 { charge + CHARGE_UNIT } else { 0 };
                shown.change_to(others | step.keys | crouch, entering + charging as usize);
            }
            if next.is_none() {
                shown.change_to(shown.now(), delay as usize);
                shown.finish = shown.keys.len() as u32;
            }
            match step.stroke {
                Stroke::Hold => shown.change_to(others | step.keys, SETTLING),
                Stroke::Press => {
                    if is_down {
                        shown.change_to(others, 0);
                    }
                    shown.change_to(others | step.keys, entering);
                }
                Stroke::Release(_)
                    if is_direction
                        && next
                            .is_some_and(|next| next.keys.intersects(Keys::DIRECTIONS) && next.keys != step.keys) => {}
                Stroke::Release(_) => shown.change_to(others, 0),
            }
        }
        shown.change_to(shown.now(), if self.buttons().is_empty() { DASHING } else { 1 });
        shown
    }

    /// Everything worth trying, each with whether the character has it written as a command.
    pub fn candidates(commands: &Commands) -> Vec<(Self, bool)> {
        let step = |stroke, keys| Step { stroke, keys, four_way: false, strict: false };
        let written = commands.definitions.iter().filter(|definition| {
            let is_patient = |step: &Step| !matches!(step.stroke, Stroke::Release(charge) if charge > LONGEST_CHARGE);
            let is_possible = definition.steps.len() <= MOST_STEPS.min(definition.time.max(1) as usize + 1);
            is_possible && !definition.is_lone_hold() && definition.steps.iter().all(is_patient)
        });
        let chords = || Keys::BUTTONS.iter().chain(CUSTOMARY_PAIRS.map(|[one, other]| one | other));
        let motions = [&[][..]].into_iter().chain(CUSTOMARY_MOTIONS);
        let customary = motions.flat_map(|motion| {
            chords().map(move |chord| motion.iter().chain([&chord]).map(|&keys| step(Stroke::Press, keys)).collect())
        });
        let mut all: Vec<(Self, bool)> = Vec::new();
        for (steps, is_written) in
            written.map(|own| (own.steps.clone(), true)).chain(customary.map(|steps| (steps, false)))
        {
            let mut add = |approach, held: Option<Keys>| {
                let steps =
                    held.map(|keys| step(Stroke::Hold, keys)).into_iter().chain(steps.iter().copied()).collect();
                let technique = Self { approach, steps };
                if all.iter().all(|(known, _)| *known != technique) {
                    all.push((technique, is_written));
                }
            };
            add(Approach::Stand, None);
            add(Approach::Jump, None);
            if steps.iter().all(|step| !step.keys.intersects(Keys::DIRECTIONS)) {
                [D, F, B, DF, DB].into_iter().for_each(|held| add(Approach::Stand, Some(held)));
                [D, F, B].into_iter().for_each(|held| add(Approach::Jump, Some(held)));
                add(Approach::Run, None);
            }
        }
        all
    }
}

/// As a command file has it, such as `jump, ~D, DF, F, x`.
impl fmt::Display for Technique {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut words = Vec::from_iter(match self.approach {
            Approach::Stand => None,
            Approach::Jump => Some("jump".to_owned()),
            Approach::Run => Some("run".to_owned()),
        });
        let mut steps = &self.steps[..];
        while let [step, rest @ ..] = steps {
            // `F, F` is kept as `F, >~F, >F`.
            let tap = rest.first().filter(|next| step.strict && next.strict && next.keys == step.keys);
            words.push(tap.map_or(*step, |&tap| Step { strict: false, ..tap }).to_string());
            steps = &rest[usize::from(tap.is_some())..];
        }
        formatter.write_str(&words.join(", "))
    }
}
