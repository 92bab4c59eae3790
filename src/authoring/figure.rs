//! An element of an action as an author looks at it: its sprite, its boxes and its axis.

use crate::format::air::{Action, CollisionBox, Element};
use crate::format::image::Sprite;
use crate::format::sff::SpriteFile;
use crate::render::{Canvas, Paint, Placement, Pose, Rectangle};

pub const BACKGROUND: [u8; 3] = [40, 44, 52];
/// Of attack boxes, and of hurt boxes.
const COLORS: [[u8; 3]; 2] = [[255, 60, 60], [70, 150, 255]];
/// A strip has so many elements, each in a cell of this size.
const MOST_CELLS: usize = 6;
const CELL: [f32; 2] = [96.0, 112.0];

/// Attack boxes, and hurt boxes.
pub fn boxes(element: &Element) -> [&[CollisionBox]; 2] {
    [&element.attack_boxes, &element.hurt_boxes]
}

/// The left, top, right and bottom of all that some elements show, around their axis.
pub fn extent<'a>(elements: &[Element], sprite: impl Fn([i32; 2]) -> Option<Sprite<'a>>) -> [f32; 4] {
    let mut extent = [-10.0_f32, -10.0, 10.0, 0.0];
    let mut cover =
        |[x, y]: [f32; 2]| extent = [extent[0].min(x), extent[1].min(y), extent[2].max(x), extent[3].max(y)];
    for element in elements {
        boxes(element)
            .concat()
            .iter()
            .flat_map(|own| [[own.left, own.top], [own.right, own.bottom]])
            .for_each(&mut cover);
        for (sprite, far) in sprite(element.sprite).into_iter().flat_map(|sprite| [(sprite, 0.0), (sprite, 1.0)]) {
            let corner =
                |side: usize| (sprite.image.size()[side] as f32 * far - sprite.axis[side] as f32) * element.scale[side];
            cover(
                [0, 1].map(|side| element.offset[side] + if element.flip[side] { -corner(side) } else { corner(side) }),
            );
        }
    }
    extent
}

pub fn draw_sprite(canvas: &mut Canvas, pose: &Pose, sprite: Option<Sprite>, axis: &Placement) {
    if let Some(sprite) = sprite {
        canvas.draw(sprite, &pose.placed(axis), &Paint { blend: pose.blend, ..Paint::default() });
    }
}

pub fn draw_boxes(canvas: &mut Canvas, boxes: [&[CollisionBox]; 2], axis: &Placement) {
    let point = |at: [f32; 2]| [0, 1].map(|side| axis.position[side] + at[side] * axis.scale[side]);
    for (boxes, [red, green, blue]) in boxes.into_iter().zip(COLORS).rev() {
        for own in boxes {
            let area = Rectangle::between(point([own.left, own.top]), point([own.right, own.bottom]));
            canvas.fill(area, [red, green, blue, 50]);
            canvas.outline(area, 1, [red, green, blue, 255]);
        }
    }
    let [x, y] = axis.position;
    canvas.fill(Rectangle::between([x - 5.0, y], [x + 6.0, y + 1.0]), [255; 4]);
    canvas.fill(Rectangle::between([x, y - 5.0], [x + 1.0, y + 6.0]), [255; 4]);
}

/// The first elements side by side.
pub fn strip(action: &Action, sprites: &SpriteFile) -> Canvas {
    let elements = &action.elements[..action.elements.len().min(MOST_CELLS)];
    let [left, top, right, bottom] = extent(elements, |number| sprites.sprite(number));
    let scale = ((CELL[0] - 4.0) / (right - left)).min((CELL[1] - 10.0) / (bottom - top)).min(1.0);
    let mut canvas = Canvas::new(CELL[0] as usize * elements.len(), CELL[1] as usize);
    canvas.clear(BACKGROUND);
    for (index, (element, pose)) in
        elements.iter().zip((0..).map_while(|index| Pose::in_element(action, index, 0))).enumerate()
    {
        let axis = Placement::at([
            (index as f32 * CELL[0] + 2.0 - left * scale).round(),
            (CELL[1] - 7.0 - bottom * scale).round(),
        ])
        .scaled([scale; 2]);
        draw_sprite(&mut canvas, &pose, sprites.sprite(pose.sprite), &axis);
        draw_boxes(&mut canvas, boxes(element), &axis);
    }
    canvas
}
