//! One CPU player's mind: it follows a short plan, and drops it to guard or to follow up a hit.

use std::sync::Arc;

use super::dice::Dice;
use super::moves::{self, Move};
use super::skill::Skill;
use super::tells;
use crate::fight::Input;
use crate::fight::actor::Actor;
use crate::fight::machine::common_states::{AIR_GUARD_HIT, LYING, STAND_GUARD_HIT};
use crate::fight::round::Phase;
use crate::fight::world::World;

use crate::format::cmd::Keys;
use crate::script::character::Character;
use crate::script::words::{HitFlags, MoveType, StateType};

/// A direction of a motion is held for this long.
const TICKS_PER_DIRECTION: u32 = 2;
/// A move that has not started after this long is not going to.
const TICKS_PER_ATTEMPT: u32 = 3;
const FOLLOW_UP_ATTEMPTS: u32 = 4;
/// M.U.G.E.N's CPU gives itself away on about this many in a hundred of a fight's ticks, and never before.
const TELL_CHANCE: u32 = 2;
/// Faith in a move grows when it hits, and shrinks when it misses or does not start.
const FAITH: std::ops::RangeInclusive<u8> = 1..=48;
const FIRST_FAITH: u8 = 16;
/// In game units.
const CLOSE: f64 = 50.0;
const FAR: f64 = 130.0;

#[derive(Clone, Debug)]
pub struct Pilot {
    moves: Arc<[Move]>,
    tells: Arc<[u16]>,
    recovery: Option<u16>,
    skill: Skill,
    dice: Dice,
    /// By move.
    faith: [u8; moves::MOST_MOVES],
    plan: Plan,
    /// The ticks that the plan has run.
    age: u32,
    /// The move under way, until it is known whether it hit.
    pending: Option<usize>,
    follow_ups: u32,
    had_contact: bool,
    /// The opponent's state when the present threat began, and the ticks since.
    threat: Option<(i32, u32)>,
}

#[derive(Clone, Copy, Debug)]
enum Plan {
    /// Keys as for a fighter whose opponent is on the right, and for how long.
    Hold(Keys, u32),
    Guard(u32),
    /// A move by its index, and the state from which it was tried.
    Attempt(usize, i32),
}

const UNDECIDED: Plan = Plan::Hold(Keys::empty(), 0);

impl Pilot {
    pub fn new(character: &Character, level: i32, seed: u64) -> Self {
        let moves = moves::learn(character);
        Self {
            tells: tells::find(&character.commands, moves::commands_of(&moves)).into(),
            recovery: character.commands.index_of(b"recovery"),
            skill: Skill::at(level),
            dice: Dice(seed),
            faith: [FIRST_FAITH; _],
            moves: moves.into(),
            plan: UNDECIDED,
            age: 0,
            pending: None,
            follow_ups: 0,
            had_contact: false,
            threat: None,
        }
    }

    /// Another for the same character, which need not learn its moves again. Neither may have played yet.
    pub fn twin(&self, level: i32, seed: u64) -> Self {
        Self { skill: Skill::at(level), dice: Dice(seed), ..self.clone() }
    }

    pub fn choose(&mut self, world: &World, me: &Actor) -> Input {
        let mut input = Input::default();
        let is_fighting = world.round.phase == Phase::Fighting;
        if !self.tells.is_empty() && is_fighting && self.dice.chance(TELL_CHANCE) {
            input.commands.insert(self.tells[self.dice.below(self.tells.len() as u32) as usize]);
        }
        let Some(opponent) = me.opponent.filter(|_| is_fighting) else {
            self.adopt(UNDECIDED);
            return input;
        };
        let opponent = &world.actors[opponent];
        if !me.paused && me.attack.pause_ticks() == 0 {
            self.judge_move(me);
            self.watch_for_attacks(world, me, opponent);
            self.think(world.power[me.side], me, opponent);
        }
        self.act(me, opponent, &mut input);
        input
    }

    fn adopt(&mut self, plan: Plan) {
        (self.plan, self.age) = (plan, 0);
    }

    fn trust(&mut self, index: usize, change: impl Fn(u8) -> u8) {
        self.faith[index] = change(self.faith[index]).clamp(*FAITH.start(), *FAITH.end());
    }

    fn judge_move(&mut self, me: &Actor) {
        if let Plan::Attempt(index, from) = self.plan {
            let own = &self.moves[index];
            let has_started = own.state == Some(me.state.number) || !me.ctrl && me.move_type == MoveType::Attack;
            if has_started && me.state.number != from {
                (self.pending, self.follow_ups) = (Some(index), 0);
                self.adopt(UNDECIDED);
            } else if self.age >= own.motion.len() as u32 * TICKS_PER_DIRECTION + TICKS_PER_ATTEMPT {
                if me.ctrl {
                    self.trust(index, |faith| faith / 2);
                }
                self.adopt(UNDECIDED);
            }
        }
        let has_contact = me.move_type == MoveType::Attack && me.attack.contact.is_some();
        if has_contact && !self.had_contact && self.dice.chance(self.skill.combo) {
            self.follow_ups = FOLLOW_UP_ATTEMPTS;
        }
        self.had_contact = has_contact;
        if let Some(index) = self.pending.take_if(|_| has_contact || me.ctrl) {
            let is_projectile = self.moves[index].range.is_some_and(|range| range.is_projectile);
            self.trust(
                index,
                |faith| if has_contact { faith + 4 } else { faith.saturating_sub(2 - u8::from(is_projectile)) },
            );
        }
    }

    fn watch_for_attacks(&mut self, world: &World, me: &Actor, opponent: &Actor) {
        if !world.is_in_guard_distance(me.root) {
            self.threat = None;
            if matches!(self.plan, Plan::Guard(_)) {
                self.adopt(UNDECIDED);
            }
            return;
        }
        let seen = self.threat.filter(|&(state, _)| state == opponent.state.number).map_or(0, |(_, ticks)| ticks + 1);
        self.threat = Some((opponent.state.number, seen));
        if seen + 1 == self.skill.reaction && self.dice.chance(self.skill.defence) {
            let ticks = 12 + self.dice.below(16);
            self.adopt(Plan::Guard(ticks));
        }
    }

    fn think(&mut self, power: i32, me: &Actor, opponent: &Actor) {
        self.age = self.age.saturating_add(1);
        let is_over = match self.plan {
            Plan::Hold(_, ticks) | Plan::Guard(ticks) => self.age > ticks,
            Plan::Attempt(..) => false,
        };
        if !is_over {
            return;
        }
        if me.ctrl {
            let plan = self.decide(power, me, opponent);
            self.adopt(plan);
        } else if self.follow_ups > 0 && me.move_type == MoveType::Attack {
            self.follow_ups -= 1;
            let attempt = self.pick_attack(power, me, opponent);
            self.adopt(attempt.unwrap_or(UNDECIDED));
        } else {
            self.adopt(UNDECIDED);
        }
    }

    fn decide(&mut self, power: i32, me: &Actor, opponent: &Actor) -> Plan {
        if self.dice.chance(self.skill.hesitation) {
            return Plan::Hold(Keys::empty(), self.dice.below(self.skill.hesitation) + self.skill.hesitation / 2);
        }
        if opponent.state.number != LYING
            && self.dice.chance(self.skill.aggression)
            && let Some(attempt) = self.pick_attack(power, me, opponent)
        {
            return attempt;
        }
        let (distance, ticks) = (distance(me, opponent), 5 + self.dice.below(8));
        match self.dice.below(100) {
            _ if me.state_type == StateType::Airborne => Plan::Hold(Keys::empty(), 3),
            0..7 if distance < FAR => Plan::Hold(Keys::UP | Keys::FORWARD, 6),
            7..15 => Plan::Hold(Keys::BACK, ticks),
            15..30 if distance < CLOSE * 2.0 => Plan::Hold(Keys::DOWN, ticks),
            30..38 if distance > CLOSE => {
                let stunt = self.pick(power, me, |own| u32::from(own.range.is_none()), 8);
                stunt.unwrap_or(Plan::Hold(Keys::FORWARD, ticks))
            }
            _ => Plan::Hold(Keys::FORWARD, ticks),
        }
    }

    fn pick_attack(&mut self, power: i32, me: &Actor, opponent: &Actor) -> Option<Plan> {
        let distance = distance(me, opponent) - self.dice.below(self.skill.misjudgement) as f64;
        let is_follow_up = !me.ctrl;
        let appeal = |own: &Move| match own.range {
            Some(range) if range.reach >= distance => {
                let timeliness = match range.startup {
                    _ if range.is_projectile => 1 + u32::from(distance > FAR),
                    ..7 => 12,
                    7..13 => 6,
                    _ => 3,
                };
                let is_prized = own.requirements.state.is_some() || is_follow_up && own.requirements.power > 0;
                timeliness * if is_prized { 4 } else { 1 }
            }
            _ => 0,
        };
        self.pick(power, me, appeal, if is_follow_up { 0 } else { 6 })
    }

    /// Draws among the possible moves, by appeal and faith. Doing none of them has the appeal `reluctance`.
    fn pick(&mut self, power: i32, me: &Actor, appeal: impl Fn(&Move) -> u32, reluctance: u32) -> Option<Plan> {
        let weight = |(own, &faith): (&Move, &u8)| {
            let needs = &own.requirements;
            let is_possible = needs.power <= power
                && needs.allows(me.state_type)
                && needs.state.is_none_or(|state| state == me.state.number);
            if is_possible { appeal(own) * u32::from(faith) } else { 0 }
        };
        // Each move's weight, with those of the moves before it.
        let (mut sums, mut sum) = ([0; moves::MOST_MOVES], 0);
        for (place, weight) in sums.iter_mut().zip(self.moves.iter().zip(&self.faith).map(weight)) {
            sum += weight;
            *place = sum;
        }
        let drawn = self.dice.below(sum + reluctance * u32::from(FIRST_FAITH));
        let chosen = (drawn < sum).then(|| sums[..self.moves.len()].partition_point(|&sum| sum <= drawn));
        chosen.map(|index| Plan::Attempt(index, me.state.number))
    }

    fn act(&mut self, me: &Actor, opponent: &Actor, input: &mut Input) {
        let is_blocking = (STAND_GUARD_HIT..=AIR_GUARD_HIT + 1).contains(&me.state.number);
        let keys = match self.plan {
            _ if is_blocking => guard(opponent),
            Plan::Hold(keys, _) => keys,
            Plan::Guard(_) => guard(opponent),
            Plan::Attempt(index, _) => {
                let own = &self.moves[index];
                input.commands = input.commands.union(own.requirements.commands);
                own.motion.get((self.age / TICKS_PER_DIRECTION) as usize).copied().unwrap_or(own.held)
            }
        };
        input.keys = if opponent.position.x < me.position.x { keys.mirrored() } else { keys };
        if me.move_type == MoveType::GetHit
            && me.state_type == StateType::Airborne
            && let Some(recovery) = self.recovery
            && self.dice.chance(self.skill.defence / 8)
        {
            input.commands.insert(recovery);
        }
    }
}

/// From the axis to the opponent's front.
fn distance(me: &Actor, opponent: &Actor) -> f64 {
    (opponent.position.x - me.position.x).abs() - opponent.widths()[0]
}

fn guard(attacker: &Actor) -> Keys {
    let is_low = match &attacker.attack.hit {
        Some(hit) => hit.guard_flags.contains(HitFlags::LOW) && attacker.state_type != StateType::Airborne,
        None => attacker.state_type != StateType::Airborne,
    };
    if is_low { Keys::BACK | Keys::DOWN } else { Keys::BACK }
}
