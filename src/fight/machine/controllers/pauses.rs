//! Controllers that pause the match.

use crate::fight::hit::Unhittable;
use crate::fight::tick::Tick;
use crate::fight::world::pause::{Pause, PauseKind};
use crate::script::controllers::{PauseTiming, SuperPause};
use crate::script::parameter::{Flag, Origin};

impl Tick<'_> {
    pub(super) fn pause(&mut self, kind: PauseKind, time: i32, timing: &PauseTiming, darken: Option<&Flag>) {
        let (move_time, stops_background) = (self.get(&timing.movetime), self.get(&timing.pausebg));
        let (command_buffer, darkens) = (self.get(&timing.endcmdbuftime), darken.is_some_and(|flag| self.get(flag)));
        let pause = Pause { ticks_left: time, owner: self.handle(), command_buffer, stops_background, darkens };
        self.world.pauses.request(kind, pause);

        // Too long a movetime acts as none (`controllers/pause-zero-one-and-overlong-movetime`).
        let move_time = if (0..=time).contains(&move_time) { move_time } else { 0 };
        // This tick is paid for from the new movetime, outside a hit pause (`controllers/pause-renewed`,
        // `order/pause-renewed-in-a-hit-pause`).
        let spent = i32::from(self.world.pauses.current == Some(kind) && move_time > 0 && !self.actor().in_hit_pause);
        self.actor_mut().move_time.0[kind as usize] = move_time - spent;
    }

    pub(super) fn super_pause(&mut self, pause: &SuperPause) {
        let time = self.get(&pause.time);
        self.pause(PauseKind::SuperPause, time, &pause.timing, Some(&pause.darken));
        let (action, offset) = (self.action(&pause.anim, Origin::Common), self.vector(&pause.pos));
        // Offset moves it the wrong way (`lifebar/effects-and-offset`).
        let (position, facing) = (self.actor().at_offset(offset) - self.actor().this_tick.offset, self.actor().facing);
        self.show_spark(action, position, facing);
        let defence = Some(self.get(&pause.p2defmul)).filter(|&factor| factor > 0.0);
        let divisor = defence.unwrap_or(self.setup.rules.super_target_defence as f32);
        // `controllers/superpause-and-a-target-that-guards`.
        self.for_each_target(|tick, target| tick.world.actors[target.slot].defence.multiplier /= divisor);
        self.with(&pause.poweradd, |tick, power| tick.world.add_power(tick.me(), power));
        if self.get(&pause.unhittable) {
            // A shorter pause does not cut it (`hit/unhittable-after-two-superpauses`).
            let defence = &mut self.actor_mut().defence;
            defence.make_unhittable(Unhittable::SuperPause, time.max(defence.unhittable_ticks.saturating_sub(1)));
        }
        let sound = pause.sound.as_ref().and_then(|sound| self.sound(sound, Origin::Common));
        self.play_plain_sound(self.me(), sound, 1.0);
    }
}
