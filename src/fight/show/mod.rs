//! What the lifebar, the announcer and the stage go by. Nothing in it bears on play.

pub mod look;

use super::hit::Hit;
use super::round::Phase;
use super::tick::Tick;
use super::world::World;
use super::world::slot::{Side, Slot};
use crate::format::lifebar::{Call, WinKind};
use crate::script::words::TeamMode;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Show {
    /// The ticks that have run, which in slow motion are fewer than `GameTime`.
    pub ticks: i32,
    /// Those on which a pause held the stage still.
    still_ticks: i32,
    /// The stage's ticks before this round.
    earlier_ticks: i32,
    /// The last two of this round, each with the `GameTime` after it was made.
    calls: [Option<(Call, i32)>; 2],
    /// The hits of the combo that each side is landing.
    pub combos: [i32; 2],
    /// Those that the next hit adds to.
    running_hits: [i32; 2],
    /// Whether anyone on each side may have a hit in a combo.
    has_combo: [bool; 2],
    /// How each side would have lost, were it knocked out now, unless it would be its own doing.
    last_blows: [Option<WinKind>; 2],
    /// Numbers projectiles, so that their afterimages can follow them.
    pub projectiles_fired: i32,
}

impl Show {
    pub fn begin_round(&mut self) {
        (self.earlier_ticks, self.calls) = (self.background_ticks(false), [None; 2]);
    }

    /// The ticks for which the stage has moved, in this round or in the whole match.
    pub fn background_ticks(&self, this_round: bool) -> i32 {
        self.ticks.wrapping_sub(self.still_ticks).wrapping_sub(if this_round { self.earlier_ticks } else { 0 })
    }

    /// The last two calls, each with its age at this `GameTime`. Slow motion does not slow them.
    pub fn calls(&self, time: i32) -> [Option<(Call, i32)>; 2] {
        self.calls.map(|call| call.map(|(call, tick)| (call, time.wrapping_sub(tick))))
    }

    pub fn knock_out_kind(&self, loser: Side) -> WinKind {
        self.last_blows[loser].unwrap_or(WinKind::Suicide)
    }
}

impl World {
    /// A combo lasts while someone who has a hit in it exists, and someone whom the team has hit still reels
    /// (`lifebar/combo-*`).
    fn count_combo(&mut self, side: Side) {
        if !self.show.has_combo[side] {
            (self.show.combos[side], self.show.running_hits[side]) = (0, 0);
            return;
        }
        let goes_on = self.each().any(|(_, actor)| actor.side != side && actor.reels_from_a_hit());
        let mut is_held = false;
        for &slot in &self.present {
            let actor = &mut self.actors[slot];
            if actor.side == side {
                is_held |= actor.look.is_in_combo;
                actor.look.is_in_combo &= goes_on;
            }
        }
        self.show.has_combo[side] = is_held && goes_on;
        self.show.combos[side] = self.show.running_hits[side] * i32::from(is_held);
        self.show.running_hits[side] = self.show.combos[side] * i32::from(goes_on);
    }
}

impl Tick<'_> {
    pub fn advance_show(&mut self) {
        if let Some(call) = self.due_call() {
            // `time` counts this tick at its end.
            self.world.show.calls = [self.world.show.calls[1], Some((call, self.world.time.wrapping_add(1)))];
        }
        let world = &mut *self.world;
        world.show.ticks = world.show.ticks.wrapping_add(1);
        world.show.still_ticks += i32::from(world.pauses.active().is_some_and(|pause| pause.stops_background));
        for side in Side::BOTH {
            if world.show.last_blows[side].is_some()
                && world.players(side).all(|slot| world.actors[slot].get_hit.attacker.is_none())
            {
                world.show.last_blows[side] = None;
            }
            world.count_combo(side);
        }
    }

    /// The call that the round's phase brings on this tick. A K.O. is called once no double K.O. can follow.
    fn due_call(&self) -> Option<Call> {
        let round = &self.world.round;
        let winner = || round.result.and_then(|result| result.winner);
        let is_time_over = || round.result.is_none_or(|result| result.kind == WinKind::Time);
        match (round.phase, round.phase_ticks) {
            // Ten ticks before the phase that is named for it (`lifebar/round-call`).
            (Phase::Intro, 2) if self.world.show.calls[1].is_none() => Some(Call::Round(round.number)),
            (Phase::FightCall, 1) => Some(Call::Fight),
            (Phase::Decided, 1) if is_time_over() => Some(Call::TimeOver),
            (Phase::Decided, ticks) if !is_time_over() => {
                let timing = &self.setup.rules.timing;
                let call = winner().map_or(Call::DoubleKnockOut, |_| Call::KnockOut);
                (ticks == timing.over_hit.min(timing.over_wait - 1).max(0) + 1).then_some(call)
            }
            // `picture/double-ko-message`.
            (Phase::Settled, 1) if winner().is_some() || is_time_over() => Some(winner().map_or(Call::Draw, |side| {
                Call::Win { side: side.index(), is_team: self.setup.team_mode(side) == TeamMode::Simul }
            })),
            _ => None,
        }
    }

    /// Notes a hit on a player for the win icon.
    pub fn show_blow(&mut self, attacker: Slot, victim: Slot, hit: &Hit, is_guarded: bool) {
        let (victim, show) = (&self.world.actors[victim], &mut self.world.show);
        if victim.helper.is_some() {
            return;
        }

        show.last_blows[victim.side] = Some(match hit.attributes {
            _ if self.world.actors[attacker].side == victim.side => WinKind::Teammate,
            _ if is_guarded => WinKind::Cheese,
            attributes if attributes.is_hyper() => WinKind::Hyper,
            attributes if attributes.is_special() => WinKind::Special,
            attributes if attributes.is_throw() => WinKind::Throw,
            _ => WinKind::Normal,
        });
    }

    /// For a hit, or for HitAdd.
    pub fn count_towards_combo(&mut self, attacker: Slot, hits: i32) {
        let attacker = &mut self.world.actors[attacker];
        attacker.look.is_in_combo |= hits != 0;
        self.world.show.has_combo[attacker.side] = true;
        let count = &mut self.world.show.running_hits[attacker.side];
        *count = count.saturating_add(hits);
    }
}
