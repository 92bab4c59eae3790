//! What an animation shows at one moment, with its interpolation worked out.

use super::blit::Placement;
use crate::format::air::{Action, Blend, Interpolation};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub sprite: [i32; 2],
    pub offset: [f32; 2],
    /// Negative where flipped.
    pub scale: [f32; 2],
    pub angle: f32,
    pub blend: Blend,
}

impl Pose {
    pub fn still(sprite: [i32; 2]) -> Self {
        Self { sprite, offset: [0.0; 2], scale: [1.0; 2], angle: 0.0, blend: Blend::Opaque }
    }

    pub fn at_time(action: &Action, time: i32) -> Option<Self> {
        let (index, elapsed) = action.element_at(time)?;
        Self::in_element(action, index, elapsed)
    }

    /// `elapsed` ticks into an element (`picture/air-interpolate`).
    pub fn in_element(action: &Action, index: usize, elapsed: i32) -> Option<Self> {
        let element = action.elements.get(index)?;
        let next = action.elements.get(index + 1).or(action.elements.get(action.loop_start))?;
        let progress = if element.duration > 0 { (elapsed as f32 / element.duration as f32).min(1.0) } else { 0.0 };
        let glide = |what, from: f32, to: f32| {
            if next.interpolation.contains(what) { from + (to - from) * progress } else { from }
        };
        let weight = |from: i32, to: i32| glide(Interpolation::BLEND, from as f32, to as f32) as i32;
        let blend = match (element.blend, next.blend) {
            (Blend::Add { source, destination }, Blend::Add { source: next_source, destination: next_destination }) => {
                Blend::Add { source: weight(source, next_source), destination: weight(destination, next_destination) }
            }
            (blend, _) => blend,
        };
        let flip = element.flip.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        Some(Self {
            sprite: element.sprite,
            offset: [0, 1].map(|side| glide(Interpolation::OFFSET, element.offset[side], next.offset[side])),
            scale: [0, 1].map(|side| flip[side] * glide(Interpolation::SCALE, element.scale[side], next.scale[side])),
            angle: glide(Interpolation::ANGLE, element.angle, next.angle),
            blend,
        })
    }

    /// Where the sprite goes when its animation is at `owner` (`picture/air-scale-and-angle`).
    pub fn placed(&self, owner: &Placement) -> Placement {
        let is_mirrored = owner.scale[0] < 0.0;
        Placement {
            position: [0, 1].map(|side| owner.position[side] + self.offset[side] * owner.scale[side]),
            angle: owner.angle + if is_mirrored { -self.angle } else { self.angle },
            ..owner.scaled(self.scale)
        }
    }
}
