//! Draws the elements of a move with their boxes.

use crate::fight::actor::Actor;
use crate::fight::hit::boxes::{Boxes, Kind};
use crate::fight::world::setup::Setup;
use crate::format::sff::SpriteFile;
use crate::render::{Canvas, Paint, Placement, Rectangle};
use crate::script::constants::Constant;

const SIZE: [usize; 2] = [200, 170];
/// Where the actor's axis is drawn.
const AXIS: [f32; 2] = [70.0, 155.0];

pub fn png(setup: &Setup, sprites: &SpriteFile, actor: &Actor) -> std::io::Result<Vec<u8>> {
    let mut canvas = Canvas::new(SIZE[0], SIZE[1]);
    canvas.clear([40, 44, 52]);
    let actor = Actor { position: AXIS.into(), facing: 1.0, ..*actor };
    if let Some(element) = actor.animation.current(setup)
        && let Some(sprite) = sprites.sprite(element.sprite)
    {
        let scale = [Constant::XScale, Constant::YScale].map(|side| actor.length(side) as f32);
        let position = [0, 1].map(|side| AXIS[side] + element.offset[side] * scale[side]);
        let flips = element.flip.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        canvas.draw(
            sprite,
            &Placement::at(position).scaled(scale).scaled(element.scale).scaled(flips),
            &Paint::default(),
        );
    }
    for (kind, [red, green, blue]) in [(Kind::Hurt, [70, 150, 255]), (Kind::Attack, [255, 60, 60])] {
        for placed in Boxes::of_actor(setup, &actor, kind).placed() {
            let area = Rectangle::between([placed.left, placed.top], [placed.right, placed.bottom]);
            canvas.fill(area, [red, green, blue, 50]);
            canvas.outline(area, 1, [red, green, blue, 255]);
        }
    }
    canvas.png()
}
