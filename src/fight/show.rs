//! What the lifebar, the announcer and the stage go by. Nothing in it bears on play.

use super::actor::Slot;
use super::hit::Hit;
use super::round::Announcement;
use super::tick::Tick;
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
    /// The last two of this round, each with the value of `ticks` when it was made.
    calls: [Option<(Call, i32)>; 2],
    /// The hits that each side has taken in its current combo.
    pub combos: [i32; 2],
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

    /// The last two calls, each with its age in ticks.
    pub fn calls(&self) -> [Option<(Call, i32)>; 2] {
        self.calls.map(|call| call.map(|(call, tick)| (call, self.ticks.wrapping_sub(tick))))
    }

    pub fn knock_out_kind(&self, loser: usize) -> WinKind {
        self.last_blows[loser].unwrap_or(WinKind::Suicide)
    }
}

impl Tick<'_> {
    pub fn advance_show(&mut self) {
        let world = &mut *self.world;
        world.show.ticks = world.show.ticks.wrapping_add(1);
        world.show.still_ticks += i32::from(world.pauses.active().is_some_and(|pause| pause.stops_background));
        for side in 0..2 {
            if world.show.last_blows[side].is_some()
                && world.players(side).all(|slot| world.actors[slot].get_hit.attacker.is_none())
            {
                (world.show.combos[side], world.show.last_blows[side]) = (0, None);
            }
        }
    }

    pub fn show_announcement(&mut self, announcement: Announcement) {
        let winner = self.world.round.result.and_then(|result| result.winner);
        let call = match announcement {
            Announcement::Round(number) => Call::Round(number),
            Announcement::Fight => Call::Fight,
            Announcement::Decided(result) if result.kind == WinKind::Time => Call::TimeOver,
            Announcement::Decided(_) => winner.map_or(Call::DoubleKnockOut, |_| Call::KnockOut),
            Announcement::WinPoses => winner
                .map_or(Call::Draw, |side| Call::Win { side, is_team: self.setup.team_mode(side) == TeamMode::Simul }),
        };
        let show = &mut self.world.show;
        // This tick is counted at its end.
        show.calls = [show.calls[1], Some((call, show.ticks.wrapping_add(1)))];
    }

    /// Counts a hit on a player towards the combo and the win icon.
    pub fn show_blow(&mut self, attacker: Slot, victim: Slot, hit: &Hit, is_guarded: bool) {
        let (victim, show) = (&self.world.actors[victim], &mut self.world.show);
        if victim.helper.is_some() {
            return;
        }
        show.combos[victim.side] = show.combos[victim.side].saturating_add(if is_guarded { 0 } else { hit.count });
        show.last_blows[victim.side] = Some(match hit.attributes {
            _ if self.world.actors[attacker].side == victim.side => WinKind::Teammate,
            _ if is_guarded => WinKind::Cheese,
            attributes if attributes.is_hyper() => WinKind::Hyper,
            attributes if attributes.is_special() => WinKind::Special,
            attributes if attributes.is_throw() => WinKind::Throw,
            _ => WinKind::Normal,
        });
    }

    /// HitAdd.
    pub fn show_extra_hits(&mut self, hits: i32) {
        let victims = 1 - self.actor().side;
        if self.world.show.last_blows[victims].is_some() {
            self.world.show.combos[victims] = self.world.show.combos[victims].saturating_add(hits);
        }
    }
}
