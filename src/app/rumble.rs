//! Shakes pads.

use gilrs::Gilrs;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};

use super::bindings::PLAYERS;
use super::clock::TICKS_PER_SECOND;
use super::pads::Pads;

const LONGEST_TICKS: u32 = 10 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
pub struct Rumble {
    pub player: usize,
    pub strength: f32,
    pub ticks: u32,
}

/// Each player's effect, which stops when it is dropped.
#[derive(Default)]
pub struct Motors([Option<Effect>; PLAYERS]);

impl Motors {
    /// Replaces the player's rumble. A pad that cannot shake is left alone.
    pub fn start(&mut self, rumble: Rumble, gilrs: &mut Gilrs, pads: &Pads) {
        let mut able = gilrs.gamepads().filter(|(_, pad)| pad.is_ff_supported()).map(|(id, _)| id);
        let Some(id) = able.find(|&id| pads.player(id.into()) == Some(rumble.player)) else { return };
        let magnitude = (rumble.strength * f32::from(u16::MAX)) as u16;
        let effect = EffectBuilder::new()
            .add_effect(BaseEffect { kind: BaseEffectType::Strong { magnitude }, ..BaseEffect::default() })
            .repeat(Repeat::For(Ticks::from_ms(rumble.ticks.min(LONGEST_TICKS) * 1000 / TICKS_PER_SECOND)))
            .gamepads(&[id])
            .finish(gilrs);
        self.0[rumble.player] = effect.ok().filter(|effect| effect.play().is_ok());
    }
}
