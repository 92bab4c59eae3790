//! What an attacker gets for a landing: its contact, its hit pause, power, and the spark and the sound.

use super::attack::Contact;
use super::definition::{Effects, Hit};
use super::{Landing, Weapon};
use crate::fight::event::{ContactKind, Event};
use crate::fight::objects::projectile::{ProjectileContact, ProjectileOutcome};
use crate::fight::tick::Tick;
use crate::fight::world::vector::Vector;

impl Tick<'_> {
    /// A HitDef sets MoveContact and pauses its owner; a projectile uses up one of its hits instead.
    pub(super) fn credit_attacker(&mut self, landing: Landing, hit: &Hit, guarded: bool, corner_push: f64) {
        self.show_blow(landing.attacker, landing.victim, hit, guarded);
        let pause = if guarded { hit.on_guard.attacker_pause } else { hit.on_hit.attacker_pause };
        if let Weapon::Projectile(index) = landing.weapon {
            let projectile = &mut self.world.projectiles[index];
            projectile.has_landed = true;
            let outcome = if guarded { ProjectileOutcome::Guarded } else { ProjectileOutcome::Hit };
            self.world.projectile_contacts[landing.attacker] =
                Some(ProjectileContact { id: projectile.id, outcome, age: 0 });
            return;
        }

        // Only now does it count (`hit/corner-push-on-an-override`, `hit/corner-push-and-a-moving-victim`).
        let is_cornered = self.is_cornered(landing.victim);
        let is_first = !self.scratch.landings.iter().any(|other| other.landed && other.attacker == landing.attacker);
        let was_hit = self.scratch.landings.iter().any(|other| other.landed && other.victim == landing.attacker);
        let attacker = &mut self.world.actors[landing.attacker];

        attacker.attack.contact = Some((if guarded { Contact::Guarded } else { Contact::Hit }, 1));
        attacker.attack.pending_pause = if was_hit { 0 } else { pause };
        attacker.look.sprite_priority = hit.sprite_priorities[0];
        if !guarded {
            attacker.attack.count_hits(hit.count, is_first);
        }
        if is_cornered {
            attacker.attack.corner_push = corner_push * attacker.facing;
        }
    }

    pub(super) fn pay_and_show(&mut self, landing: Landing, hit: &Hit, effects: &Effects) {
        self.world.earn_power(landing.attacker, effects.attacker_power);
        self.world.give_power(landing.victim, effects.victim_power);
        let (position, facing) = self.weapon_place(landing);
        let victim = &mut self.world.actors[landing.victim];
        victim.look.sprite_priority = hit.sprite_priorities[1];
        // `lifebar/spark-*`, `lifebar/effects-and-offset`.
        let [attacker, victim] = [landing.attacker, landing.victim].map(|slot| &self.world.actors[slot]);
        let width = victim.widths()[usize::from(victim.facing == facing)].round();
        let front = victim.position.x + (victim.this_tick.offset.x - width) * facing;
        let Vector { x, y } = match landing.weapon {
            Weapon::Projectile(_) => position + hit.spark_offset.facing(facing),
            _ => Vector {
                x: front.trunc() - hit.spark_offset.x.floor() * facing,
                y: position.y - attacker.this_tick.offset.y + hit.spark_offset.y,
            },
        };
        let spark_position = Vector { x: x.trunc(), y: y.trunc() };
        self.as_actor(landing.attacker, |tick| _ = tick.show_spark(effects.spark, spark_position, facing));
        self.play_plain_sound(landing.victim, effects.sound, 1.0);
    }

    pub(super) fn report_contact(&mut self, landing: Landing, hit: &Hit, kind: ContactKind, damage: i32) {
        let [attacker, victim] = [landing.attacker, landing.victim].map(|slot| self.world.handle(slot));
        self.report(|_| Event::Contact { attacker, victim, source: hit.source, kind, damage });
    }
}
