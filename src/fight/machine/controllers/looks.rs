//! Controllers that change only what is drawn.

use crate::fight::event::{Detail, Event};
use crate::fight::machine::parameters::Evaluate;
use crate::fight::show::look::{self, PaletteEffect, PaletteMap, Timer, Trail, blend};
use crate::fight::tick::Tick;
use crate::fight::world::World;
use crate::fight::world::slot::Slot;
use crate::script::controllers::*;

impl Evaluate for PalFx {
    type Output = PaletteEffect;

    fn evaluate(&self, tick: &mut Tick) -> PaletteEffect {
        PaletteEffect {
            timer: Timer::new(tick.get(&self.time)),
            saturation: tick.get(&self.color),
            add: tick.get(&self.add),
            multiply: tick.get(&self.mul),
            wave: tick.get(&self.sinadd),
            invert: tick.get(&self.invertall),
        }
    }
}

impl Evaluate for Shake {
    type Output = look::Shake;

    fn evaluate(&self, tick: &mut Tick) -> look::Shake {
        let (timer, amplitude) = (Timer::new(tick.get(&self.time).max(0)), tick.get(&self.ampl) as f32);
        let (phase, frequency) = (tick.get(&self.phase), tick.get(&self.freq));
        let phase = phase.unwrap_or(if frequency >= 90.0 { 90.0 } else { 0.0 });
        look::Shake { timer, frequency, amplitude, phase }
    }
}

impl World {
    /// The actor whose palette and palette effect this one is drawn with.
    pub fn palette_owner(&self, mut slot: Slot) -> Slot {
        while let Some(link) = self.actors[slot].helper.filter(|_| !self.actors[slot].look.own_palette) {
            slot = self.find(link.parent).unwrap_or(self.actors[slot].root);
        }
        slot
    }
}

impl Tick<'_> {
    fn palette_look(&mut self) -> &mut look::Look {
        let owner = self.world.palette_owner(self.me());
        &mut self.world.actors[owner].look
    }

    pub(super) fn pal_fx(&mut self, effect: &PalFx) {
        self.palette_look().palette_effect = self.get(effect);
    }

    pub(super) fn remap_pal(&mut self, remap: &RemapPal) {
        let (source, destination) = (self.get(&remap.source), self.get(&remap.dest));
        self.palette_look().palette.remap(source, destination);
    }

    /// The palettes that a new helper or projectile starts with.
    pub fn inherited_palette(&mut self, is_own: bool, destination: [i32; 2]) -> PaletteMap {
        let mut palette = self.palette_look().palette;
        if is_own && destination[0] != -1 {
            palette.remap([-1, 0], destination);
        }
        palette
    }

    pub fn trail(&mut self, trail: &AfterImage, default_time: Option<i32>) -> Trail {
        let Some(ticks) = self.get(&trail.time).or(default_time) else { return Trail::default() };
        let [red, green, blue] = &trail.palbright;
        let (length, time_gap, frame_gap) =
            (self.get(&trail.length), self.get(&trail.timegap), self.get(&trail.framegap));
        let (saturation, invert) = (self.get(&trail.palcolor), self.get(&trail.palinvertall));
        let (brightness, contrast) = ([self.peek(red), self.get(green), self.get(blue)], self.get(&trail.palcontrast));
        let (_, add, multiply) = (self.get(&trail.palpostbright), self.get(&trail.paladd), self.get(&trail.palmul));
        let (timer, blend) = (Timer::new(ticks), blend(trail.trans, [None; 2]));
        Trail { timer, length, saturation, invert, brightness, contrast, add, multiply, time_gap, frame_gap, blend }
    }

    pub(super) fn after_image_time(&mut self, time: &AfterImageTime) {
        if self.actor().look.trail.timer.is_running()
            && let Some(ticks) = self.get(&time.time).or_else(|| self.get(&time.value))
        {
            let timer = &mut self.actor_mut().look.trail.timer;
            timer.duration = if ticks < 0 { ticks } else { timer.elapsed.saturating_add(ticks) };
        }
    }

    pub(super) fn angle_draw(&mut self, draw: &AngleDraw) {
        let (angle, scale) = (self.get(&draw.value), self.get(&draw.scale));
        let look = &mut self.actor_mut().look;
        look.angle = angle.unwrap_or(look.angle);
        let [across, down] = look.angle_draw.unwrap_or([1.0; 2]);
        look.angle_draw = Some([across * scale[0], down * scale[1]]);
    }

    pub(super) fn fall_env_shake(&mut self) {
        let shake = self.actor().get_hit.fall.shake;
        if shake.timer.is_running() {
            self.world.screen.shake = shake;
            self.actor_mut().get_hit.fall.shake.timer = Timer::default();
        }
    }

    pub(super) fn env_color(&mut self, colour: &EnvColor) {
        self.world.screen.colour = self.get(&colour.value);
        // `picture/envcolor-for-ever`.
        self.world.screen.colour_timer = Timer::new(self.get(&colour.time).max(0));
        self.world.screen.colour_under_fighters = self.get(&colour.under);
    }

    pub(super) fn write_clipboard(&mut self, line: Option<&DisplayToClipboard>) {
        let values = line.map(|line| self.get(&line.params)).unwrap_or_default();
        let (actor, source) = (self.handle(), self.source);
        if self.detail >= Detail::Controllers {
            self.report(|_| Event::Clipboard { actor, source, values });
        }
    }
}
