//! Draws the starter's sprites: a stick figure, to be replaced.

use crate::format::image::{Image, palette_from_rgb};
use crate::format::sff::{self, NewSprite, SffVersion};

type Point = [i16; 2];
/// A line with round ends, its radius and its colour.
type Stroke = (Point, Point, f32, u8);

const OUTLINE: u8 = 1;
const SUIT: u8 = 2;
const SHADE: u8 = 3;
const SKIN: u8 = 4;
const GLOW: u8 = 5;

/// The head, the neck and the hips; then the elbow and hand of each arm, and the knee and foot of each leg.
#[rustfmt::skip]
const POSES: [([u16; 2], [Point; 11]); 9] = [
    ([0, 0], [[2, -72], [0, -60], [0, -35], [-6, -47], [8, -50], [10, -49], [18, -58], [-6, -19], [-12, -4], [9, -19], [11, -4]]),
    ([10, 0], [[6, -44], [3, -33], [-5, -15], [-2, -22], [10, -25], [12, -24], [19, -32], [3, -8], [-12, -4], [13, -18], [11, -4]]),
    ([20, 0], [[3, -72], [1, -60], [0, -35], [-5, -47], [8, -50], [10, -49], [18, -58], [0, -19], [-3, -4], [6, -20], [2, -5]]),
    ([40, 0], [[2, -72], [0, -60], [0, -35], [-11, -54], [-15, -64], [11, -54], [16, -64], [2, -22], [-9, -14], [13, -31], [7, -17]]),
    ([120, 0], [[-3, -71], [-3, -59], [0, -35], [7, -52], [8, -66], [11, -54], [12, -70], [-6, -19], [-12, -4], [9, -19], [11, -4]]),
    ([200, 0], [[6, -71], [4, -60], [0, -35], [-6, -49], [4, -46], [22, -59], [42, -59], [-7, -19], [-15, -4], [11, -19], [13, -4]]),
    ([210, 0], [[-9, -71], [-7, -59], [0, -36], [-15, -49], [-8, -44], [2, -52], [9, -60], [-2, -19], [-5, -4], [23, -40], [48, -42]]),
    ([5000, 0], [[-13, -69], [-8, -58], [1, -35], [-4, -46], [7, -43], [4, -55], [15, -53], [-3, -19], [-11, -4], [9, -19], [11, -4]]),
    ([5110, 0], [[-32, -9], [-21, -6], [2, -6], [-13, -4], [-3, -4], [-14, -13], [-5, -11], [16, -5], [32, -4], [15, -14], [29, -5]]),
];

pub fn sprite_file() -> Result<Vec<u8>, String> {
    let palette = palette_from_rgb(
        [[0, 0, 0], [20, 22, 34], [64, 150, 230], [40, 98, 168], [244, 200, 160], [255, 226, 90]].as_flattened(),
    );
    let figures = POSES.map(|(number, pose)| draw(number, &limbs(pose)));
    let ball = draw([1000, 0], &[([0, 0], [0, 0], 8.0, GLOW)]);
    let portraits = [(0, 12), (1, 56)].map(|(number, radius)| {
        let centre = [radius + 1; 2];
        draw([9000, number], &[(centre, centre, radius as f32 - 1.0, SKIN)])
    });
    sff::write(
        SffVersion::V2_01,
        &[([1, 1], palette)],
        &figures.into_iter().chain([ball]).chain(portraits).collect::<Vec<_>>(),
    )
}

/// From the back to the front.
fn limbs(
    [head, neck, hips, far_elbow, far_hand, elbow, hand, far_knee, far_foot, knee, foot]: [Point; 11],
) -> Vec<Stroke> {
    let limb = |root, joint, end, color| [(root, joint, 3.0, color), (joint, end, 3.0, color)];
    let body = [(neck, hips, 5.0, SUIT), (head, head, 8.0, SKIN)];
    [
        limb(neck, far_elbow, far_hand, SHADE),
        limb(hips, far_knee, far_foot, SHADE),
        body,
        limb(hips, knee, foot, SUIT),
        limb(neck, elbow, hand, SUIT),
    ]
    .concat()
}

fn draw(number: [u16; 2], strokes: &[Stroke]) -> NewSprite {
    let extent = |side: usize| {
        let ends =
            strokes.iter().flat_map(|&(from, to, radius, _)| [from, to].map(|end| (end[side], radius as i16 + 1)));
        let (low, high) =
            ends.fold((i16::MAX, i16::MIN), |(low, high), (at, reach)| (low.min(at - reach), high.max(at + reach)));
        low..=high
    };
    let (columns, rows) = (extent(0), extent(1));
    let color = |point: Point| {
        let within =
            |margin: f32| strokes.iter().rfind(|&&(from, to, radius, _)| distance(point, from, to) <= radius + margin);
        within(0.0).map(|stroke| stroke.3).or(within(1.0).map(|_| OUTLINE)).unwrap_or(0)
    };
    let indices = rows.clone().flat_map(|y| columns.clone().map(move |x| color([x, y]))).collect();
    NewSprite {
        number,
        axis: [-columns.start(), -rows.start()],
        image: Image::indexed(columns.len(), indices),
        palette: 0,
    }
}

/// From a point to a line between two others.
fn distance(point: Point, from: Point, to: Point) -> f32 {
    let [[x, y], [along_x, along_y]] = [point, to].map(|end| [0, 1].map(|side| f32::from(end[side] - from[side])));
    let share = ((x * along_x + y * along_y) / (along_x * along_x + along_y * along_y).max(1.0)).clamp(0.0, 1.0);
    libm::hypotf(x - share * along_x, y - share * along_y)
}
