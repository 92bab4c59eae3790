//! Sets a match up, and each of its rounds.

use super::{Phase, Round};
use crate::fight::actor::Actor;
use crate::fight::commands::Readers;
use crate::fight::machine::common_states::INITIALIZE;
use crate::fight::movement::camera::Camera;
use crate::fight::tick::Tick;
use crate::fight::world::World;
use crate::fight::world::random::Random;
use crate::fight::world::setup::{Carried, Setup};
use crate::fight::world::slot::{PLAYER_SLOTS, Side, Slot};
use crate::fight::world::vector::Vector;
use crate::script::words::TeamMode;

/// On the continue, win and results screens.
const PARTNERS_APART: f64 = 100.0;

impl World {
    /// A match with nobody on the stage yet.
    pub fn new(setup: &Setup) -> Self {
        Self {
            time: 0,
            random: Random::new(setup.seed),
            round: Round { number: setup.earlier_rounds, ..Round::default() },
            camera: Camera::at_start(setup),
            pauses: Default::default(),
            screen: Default::default(),
            show: Default::default(),
            assertions: Default::default(),
            power: [0; 2],
            // Player IDs start at the helper limit.
            next_id: setup.rules.helper_limit as i32,
            anyone_has_armed: false,
            actors: vec![Actor::vacant(setup.character(0).constants); PLAYER_SLOTS],
            present: Vec::new(),
            helpers: Default::default(),
            readers: Readers(vec![Default::default(); PLAYER_SLOTS]),
            projectiles: Vec::new(),
            projectile_contacts: Default::default(),
            explods: Vec::new(),
            sparks: Vec::new(),
            fault: None,
        }
    }
}

impl Tick<'_> {
    pub fn start_round(&mut self) {
        let carried = Slot::PLAYERS.map(|slot| self.world.carried(slot));
        self.clear_stage();
        self.world.camera = Camera::at_start(self.setup);
        self.world.round.begin(&self.setup.rules);
        self.world.show.begin_round();
        self.world.present.clear();
        // IDs go p1, p3, p2, p4 (`order/simul-players`).
        for slot in [0, 2, 1, 3].map(Slot::at) {
            if let Some(entrant) = self.entrant_for(slot) {
                self.start_player(slot, entrant, carried[slot]);
                self.world.present.push(slot);
            }
        }
        self.world.present.sort_unstable();
        self.world.round.starting_health = Side::BOTH.map(|side| self.world.health(side));
    }

    /// Turns a match that has not begun into a team alone on the stage, in this state.
    pub fn take_a_bow(&mut self, side: Side, state: i32) {
        let world = &mut *self.world;
        world.present.retain(|slot| slot.side() == side);
        [side.other().leader(), side.other().leader().partner()]
            .into_iter()
            .for_each(|slot| world.actors[slot].exists = false);
        (world.round.phase, world.round.number) = (Phase::Bow, 1);
        let middle = world.camera.position.x;
        let reach = if world.present.len() > 1 { PARTNERS_APART / 2.0 } else { 0.0 };
        self.for_each_player(|tick| {
            let (facing, actor) = (if tick.me().member() == 0 { 1.0 } else { -1.0 }, tick.actor_mut());
            (actor.position.x, actor.facing, actor.ctrl) = (middle - facing * reach, facing, true);
            tick.enter_own_state(tick.me(), state);
        });
    }

    /// Removes everything but the players.
    pub fn clear_stage(&mut self) {
        let world = &mut *self.world;
        world.actors[PLAYER_SLOTS..].iter_mut().for_each(|helper| helper.exists = false);
        world.present.retain(|slot| slot.is_player());
        world.helpers.clear();
        world.actors[..PLAYER_SLOTS].iter_mut().for_each(|player| player.attack.targets = Default::default());
        world.projectiles.clear();
        world.explods.clear();
        world.sparks.clear();
        (world.pauses, world.screen, world.assertions, world.projectile_contacts) = Default::default();
    }

    fn entrant_for(&self, slot: Slot) -> Option<usize> {
        let (side, member) = (slot.side(), slot.member());
        match self.setup.team_mode(side) {
            TeamMode::Turns if member == 0 => self.setup.team(side).nth(self.world.round.wins[side.other()] as usize),
            TeamMode::Turns => None,
            _ => self.setup.team(side).nth(member),
        }
    }

    fn start_player(&mut self, slot: Slot, entrant: usize, carried: Carried) {
        let (entry, character) = (&self.setup.entrants[entrant], self.setup.character(entrant));

        // `reports/starting-life-is-the-maximum`.
        let life_max = entry.life.map_or(self.setup.full_life(entrant), |life| life.max(1));
        let (side, unit) = (entry.side, character.unit);
        let mut player = Actor {
            exists: true,
            slot,
            entrant,
            side,
            root: slot,
            unit,
            life_max,
            ..Actor::vacant(character.constants)
        };
        let old = &self.world.actors[slot];
        let is_new = !old.exists || old.entrant != entrant;
        if is_new {
            (player.id, player.life) = (self.world.next_id, entry.life.unwrap_or(life_max));
            self.world.next_id += 1;
        } else {
            (player.id, player.look.palette, player.life) = (old.id, old.look.palette, life_max);
        }
        if let Some(Carried { life, variables, rounds_existed }) = if is_new { entry.carried } else { Some(carried) } {
            (player.variables, player.rounds_existed) = (variables, rounds_existed);
            // Where either team takes turns, only a loser starts afresh.
            if is_new || self.setup.take_turns.contains(&true) {
                player.life = life.min(life_max);
            }
        }
        player.look.own_palette = true;
        player.reset_tick_flags();
        self.world.actors[slot] = player;
        self.world.readers.0[slot].start_round();

        if let Some(power) = entry.power {
            // It may exceed the limit until the first turn is over (`rounds/starting-power`).
            self.world.power[side] = power.max(0);
        }
        self.as_actor(slot, |tick| {
            tick.place_at_start();
            tick.play_own_action(0);
            tick.enter_own_state(slot, INITIALIZE);
        });
    }

    pub fn place_at_start(&mut self) {
        let (start, unit) = (self.setup.stage.settings.starts[self.me()], self.setup.stage.unit);
        let actor = self.actor_mut();
        (actor.position, actor.velocity) = (Vector::from(start.position) * unit, Vector::ZERO);
        actor.facing = start.facing as f64;
        self.find_footing();
    }
}
