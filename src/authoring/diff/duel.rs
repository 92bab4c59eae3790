//! Plays one drill with both versions side by side.

use std::collections::HashMap;

use super::changes::{Site, Unit};
use crate::authoring::lab::Lab;
use crate::authoring::lab::drill::Drill;
use crate::authoring::observation::{self, Difference};
use crate::fight::Fight;
use crate::fight::actor::animation::{Animation, Source};
use crate::fight::event::{Detail, Event, Observer};
use crate::fight::world::slot::Slot;
use crate::script::words::MoveType;

/// How long a drill may go on after its last key, and how long it does once both are at rest.
const LONGEST_TAIL: u32 = 500;
const REST: u32 = 8;

/// The old version and the new, each against the new.
pub struct Duel {
    pub labs: [Lab; 2],
    pub sites: Vec<Site>,
    marks: [HashMap<Mark, Vec<usize>>; 2],
    /// For each version, the sites that are commands, with their indices.
    commands: [Vec<(usize, u16)>; 2],
}

/// Something that runs, by which a site is known.
#[derive(PartialEq, Eq, Hash)]
enum Mark {
    Controller { state: usize, position: usize },
    Statedef(i32),
    Action(i32),
}

#[derive(Clone, Debug)]
pub struct Parting {
    pub tick: u32,
    pub difference: Difference,
    /// The sites that had run by then, each with the last tick on which it did.
    pub touched: HashMap<usize, u32>,
}

#[derive(Default)]
pub struct Outcome {
    pub ticks: u32,
    pub parting: Option<Parting>,
    /// A difference in what no player feels, such as a variable.
    pub inner_parting: Option<Parting>,
    /// The sites that ran, each with the first tick on which it did.
    pub touched: HashMap<usize, u32>,
    /// Likewise for the character's states.
    pub visited: HashMap<i32, u32>,
}

impl Duel {
    pub fn new(labs: [Lab; 2], sites: Vec<Site>) -> Self {
        let (mut marks, mut commands) = ([HashMap::<_, Vec<_>>::new(), HashMap::new()], [Vec::new(), Vec::new()]);
        for (index, site) in sites.iter().enumerate() {
            for (version, character) in labs.iter().map(Lab::character).enumerate() {
                let mark = match (&site.unit, site.controllers) {
                    (Unit::State(number), [None, None]) => Some(Mark::Statedef(*number)),
                    (Unit::State(number), positions) => character
                        .state_index(*number)
                        .zip(positions[version])
                        .map(|(state, position)| Mark::Controller { state, position }),
                    (Unit::Action(number), _) => Some(Mark::Action(*number)),
                    (Unit::Command(name), _) => {
                        commands[version].extend(character.commands.index_of(name).map(|name| (index, name)));
                        None
                    }
                    (Unit::Section(_), _) => None,
                };
                mark.into_iter().for_each(|mark| marks[version].entry(mark).or_default().push(index));
            }
        }
        Self { labs, sites, marks, commands }
    }

    /// It stops where they part, unless it `goes_on`.
    pub fn play(&self, drill: &Drill, goes_on: bool) -> Outcome {
        let mut fights = self.labs.each_ref().map(|lab| lab.start(drill));
        let (mut outcome, mut last_touched) = (Outcome::default(), HashMap::new());
        let (mut observer, mut resting) = (Observer::new(Detail::Controllers), 0);
        let end = drill.parts.iter().map(|part| part.end()).fold(drill.ticks, u32::max);
        for tick in 0..end + LONGEST_TAIL {
            for (version, fight) in fights.iter_mut().enumerate() {
                drill.step(tick, fight, &mut observer);
                self.each_touched(version, fight, &observer.events, |site| {
                    outcome.touched.entry(site).or_insert(tick);
                    last_touched.insert(site, tick);
                });
                for event in &observer.events {
                    if let &Event::StateChanged { actor, to, .. } = event
                        && fight.world.actors[actor.slot].state.owner == 0
                    {
                        outcome.visited.entry(to).or_insert(tick);
                    }
                }
            }
            outcome.ticks = tick + 1;
            let both = fights.each_ref();
            let parting = |with_insides| {
                let seen = both.map(|fight| observation::observe(fight, with_insides));
                observation::first_difference(seen.each_ref()).map(|difference| Parting {
                    tick,
                    difference,
                    touched: last_touched.clone(),
                })
            };
            if outcome.parting.is_none() && !observation::are_alike(both) {
                outcome.parting = parting(false);
            }
            if outcome.parting.is_none() && outcome.inner_parting.is_none() && !observation::are_alike_inside(both) {
                outcome.inner_parting = parting(true);
            }
            resting = if tick >= end && fights.iter().all(is_at_rest) { resting + 1 } else { 0 };
            if resting > REST || outcome.parting.is_some() && !goes_on || fights.iter().any(Fight::is_over) {
                break;
            }
        }
        outcome
    }

    fn each_touched(&self, version: usize, fight: &Fight, events: &[Event], mut touch: impl FnMut(usize)) {
        let world = &fight.world;
        let commands =
            self.commands[version].iter().filter(|(_, name)| world.actors[Slot::P1].commands.contains(*name));
        commands.for_each(|&(site, _)| touch(site));
        let mut mark = |mark| self.marks[version].get(&mark).into_iter().flatten().for_each(|&site| touch(site));
        for event in events {
            match *event {
                Event::Fired { source, .. } if source.entrant == 0 => {
                    mark(Mark::Controller { state: source.state, position: source.controller })
                }
                Event::StateChanged { actor, to, .. } if world.actors[actor.slot].state.owner == 0 => {
                    mark(Mark::Statedef(to))
                }
                _ => {}
            }
        }
        world
            .each()
            .filter(|(_, actor)| actor.state.owner == 0)
            .for_each(|(_, actor)| mark(Mark::Statedef(actor.state.number)));
        let actors = world.each().map(|(_, actor)| &actor.animation);
        let things =
            world.projectiles.iter().map(|own| &own.animation).chain(world.explods.iter().map(|own| &own.animation));
        let is_own = |animation: &&Animation| animation.source == Source::Entrant(0);
        actors.chain(things).filter(is_own).for_each(|animation| mark(Mark::Action(animation.number)));
    }
}

fn is_at_rest(fight: &Fight) -> bool {
    let world = &fight.world;
    world.actors[..2].iter().all(|player| player.ctrl)
        && world.projectiles.is_empty()
        && world.each().all(|(_, actor)| actor.move_type != MoveType::Attack)
}
