//! Plays one move, staged in some way.

use crate::authoring::lab::drill::Drill;
use crate::authoring::lab::moves::{LATEST_START, Move, started};
use crate::authoring::lab::technique::{Approach, Performance, Technique, USUAL_RISE};
use crate::authoring::lab::{Lab, Spot};
use crate::fight::Fight;
use crate::fight::event::{Detail, Event, Observer};
use crate::fight::world::slot::Slot;
use crate::script::words::StateType;
use crate::session::direction::Dummy;

/// A move that has not ended by then is given up on.
const LONGEST_MOVE: u32 = 900;
/// How long after a move has ended its helper may still begin to attack.
pub const LATEST_ATTACK: i32 = 120;
/// How high a move in the air starts if it is started directly, in game units.
const AIR_HEIGHT: f64 = 60.0;
/// In game units.
const GAPS: [f64; 6] = [0.0, 25.0, 50.0, 90.0, 140.0, 200.0];
/// The latest comes first, as a player attacks on the way down.
const RISES: [u32; 5] = [32, 26, 20, USUAL_RISE, 7];
/// How long the dummy has been jumping, or how much later than the move its attack is entered.
const WAITS: [u32; 4] = [0, 6, 14, 24];

pub enum Start<'a> {
    Entered(&'a Move),
    /// A state and its name.
    Forced(i32, String),
}

#[derive(Clone, Debug)]
pub struct Staging {
    pub gap: f64,
    pub rise: u32,
    pub dummy: Dummy,
    pub wait: u32,
    /// What the dummy attacks with.
    pub provocation: Option<Technique>,
}

impl Staging {
    pub fn at(gap: f64) -> Self {
        Self { gap, rise: USUAL_RISE, dummy: Dummy::Stand, wait: 0, provocation: None }
    }

    /// With the tick of the last step.
    pub fn drill(&self, lab: &Lab, technique: Option<&Technique>) -> (Drill, u32) {
        let performance = technique.map_or_else(Performance::default, |technique| technique.perform(self.rise, 0));
        let mut drill = lab.facing_off(Spot::Middle, self.gap);
        let begin = lab.lead_in + if self.provocation.is_none() { self.wait } else { 0 };
        drill.parts[0].press(begin, performance.facing(1.0));
        drill.parts[1].dummy = self.dummy;
        if let Some(provocation) = &self.provocation {
            drill.parts[1].press(begin + performance.finish + self.wait, provocation.quickly().facing(-1.0));
        }
        (drill, begin + performance.finish)
    }
}

pub struct Trial<'a> {
    pub lab: &'a Lab,
    pub start: &'a Start<'a>,
}

/// A tick of a move, once it has been played.
pub struct Moment<'a> {
    /// From 0, without the ticks on which a pause stops the opponent.
    pub tick: i32,
    pub fight: &'a Fight,
    pub events: &'a [Event],
    /// The dummy's life and p1's power before the move.
    pub life: i32,
    pub power: i32,
}

impl Trial<'_> {
    pub fn own(&self) -> Option<&Move> {
        match self.start {
            Start::Entered(own) => Some(own),
            Start::Forced(..) => None,
        }
    }

    /// The ways to try to make it hit, with the plainest first.
    pub fn stagings(&self, awaits_an_attack: bool, others: &[Move]) -> impl Iterator<Item = Staging> {
        let jumps = self.own().is_some_and(|own| own.technique.approach == Approach::Jump);
        let rises = if jumps { &RISES[..] } else { &[USUAL_RISE] };
        let standing =
            GAPS.into_iter().flat_map(move |gap| rises.iter().map(move |&rise| Staging { rise, ..Staging::at(gap) }));
        let jumping = GAPS[..3]
            .iter()
            .flat_map(|&gap| WAITS.map(|wait| Staging { dummy: Dummy::Jump, wait, ..Staging::at(gap) }));
        let is_poke = move |own: &&Move| {
            awaits_an_attack && own.technique.approach == Approach::Stand && own.technique.steps.len() == 1
        };
        // Plain attacks are numbered from 200 by custom, and taunts and dashes before that.
        let pokes = others.iter().filter(is_poke).filter(|own| own.state >= 200).take(3);
        let provoked = pokes.flat_map(|poke| {
            WAITS.map(|wait| Staging { provocation: Some(poke.technique.clone()), wait, ..Staging::at(0.0) })
        });
        standing.chain([Staging { dummy: Dummy::Crouch, ..Staging::at(0.0) }]).chain(jumping).chain(provoked)
    }

    /// Plays until `watch` has seen enough, and says whether the move came out. Nothing can hit a `ghost`.
    pub fn play(&self, staging: &Staging, is_ghost: bool, mut watch: impl FnMut(Moment) -> bool) -> bool {
        let (drill, finish) = staging.drill(self.lab, self.own().map(|own| &own.technique));
        let (mut fight, mut observer) = (self.lab.start(&drill), Observer::new(Detail::Controllers));
        let (mut age, mut before) = (None, (0, 0));
        for tick in 0..finish + LONGEST_MOVE {
            if is_ghost {
                fight.world.actors[1].defence.unhittable_ticks = LONGEST_MOVE as i32;
            }
            if age.is_none() {
                before = (fight.world.actors[1].life, fight.world.power[0]);
            }
            if let (Start::Forced(state, _), true) = (self.start, tick == finish) {
                force(&mut fight, *state);
                age = Some(0);
            }
            drill.step(tick, &mut fight, &mut observer);
            if let (Some(own), None, true) = (self.own(), age, tick >= finish) {
                match started(&fight, &observer.events) {
                    Some((state, _)) if state == own.state => age = Some(0),
                    None if tick < drill.parts[0].end() + LATEST_START => {}
                    _ => return false,
                }
            }
            if let Some(tick) = &mut age {
                let moment =
                    Moment { tick: *tick, fight: &fight, events: &observer.events, life: before.0, power: before.1 };
                if watch(moment) || fight.is_over() {
                    break;
                }
                *tick += i32::from(!fight.world.actors[1].paused);
            }
        }
        age.is_some()
    }
}

fn force(fight: &mut Fight, state: i32) {
    let character = fight.setup.character(0);
    if character.state_index(state).and_then(|index| character.states[index].header.state_type.0)
        == Some(StateType::Airborne)
    {
        fight.world.actors[0].position.y = -AIR_HEIGHT;
    }
    fight.force_state(Slot::P1, state, None);
}
