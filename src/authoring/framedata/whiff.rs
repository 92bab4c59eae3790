//! What a move shows when it hits nothing.

use super::Invincible;
use super::trial::{LATEST_ATTACK, Moment, Staging, Trial};
use crate::authoring::observation::invincibility;
use crate::fight::Fight;
use crate::fight::actor::Actor;
use crate::fight::event::Event;
use crate::fight::hit::{Boxes, Kind, Refusal};
use crate::fight::world::slot::Slot;
use crate::script::controllers::ControllerType;
use crate::script::words::MoveType;

/// In game units.
const FAR: f64 = 110.0;

#[derive(Default)]
pub struct Whiff {
    /// The first and last tick on which it can hit or parry.
    pub live: Option<[i32; 2]>,
    /// Whether that is done by the player, and by no helper or projectile.
    pub is_own: bool,
    /// Whether it has a ReversalDef or a HitOverride.
    pub awaits_an_attack: bool,
    pub total: Option<i32>,
    pub power: i32,
    pub invincible: Vec<Invincible>,
    pub poses: Vec<(i32, Actor)>,
}

impl Whiff {
    /// Nothing, if the move does not come out.
    pub fn of(trial: &Trial) -> Option<Self> {
        let mut whiff = Self { is_own: true, ..Self::default() };
        let staging = Staging::at(trial.own().map_or(FAR, |own| own.gap));
        trial.play(&staging, true, |moment| whiff.follow(moment)).then_some(whiff)
    }

    fn follow(&mut self, Moment { tick, fight, events, power, .. }: Moment) -> bool {
        let player = &fight.world.actors[0];
        if player.ctrl {
            self.total = self.total.or(Some(tick));
        }
        for event in events {
            if let Event::Refused { attacker, source, reason, .. } = event
                && fight.world.actors[attacker.slot].root == Slot::P1
                && *reason != Refusal::NoAttackBox
            {
                self.is_own &=
                    attacker.slot == Slot::P1 && source.controller(&fight.setup).kind != ControllerType::Projectile;
                self.note_live(tick);
            }
        }
        if self.total.is_none() {
            self.power = self.power.max(power - fight.world.power[0]);
            self.follow_body(tick, fight, &Actor { animation: player.animation.held(true), ..*player });
        }
        self.total.is_some_and(|total| {
            player.move_type != MoveType::Attack && (self.live.is_some() || tick > total + LATEST_ATTACK)
        })
    }

    fn note_live(&mut self, tick: i32) {
        self.live = Some([self.live.map_or(tick, |[first, _]| first), tick]);
    }

    /// `player` has the element that this tick's hits met.
    fn follow_body(&mut self, tick: i32, fight: &Fight, player: &Actor) {
        let parries = player.attack.reverses.is_some() && Boxes::has_any(&fight.setup, player, Kind::Attack);
        self.awaits_an_attack |= parries || player.defence.override_ticks.iter().any(|&ticks| ticks > 0);
        if parries {
            self.note_live(tick);
        }
        match (invincibility(fight, player), self.invincible.last_mut()) {
            _ if fight.world.actors[1].paused => {}
            ("no", _) => {}
            (against, Some(last)) if last.against == against && last.to >= tick => last.to = tick + 1,
            (against, _) => self.invincible.push(Invincible { from: tick + 1, to: tick + 1, against }),
        }
        let shown = |actor: &Actor| (actor.animation.number, actor.animation.element);
        if self.poses.iter().all(|(_, known)| shown(known) != shown(player)) {
            self.poses.push((tick, *player));
        }
    }
}
