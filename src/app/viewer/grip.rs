//! A collision box in the mouse's hold. Points are in the animation's units, from its axis.

use crate::format::air::CollisionBox;

#[derive(Clone, Copy)]
pub struct Grip {
    /// 0 for an attack box and 1 for a hurt box, and its index.
    pub which: [usize; 2],
    pub original: CollisionBox,
    start: [f32; 2],
    /// Whether its left, top, right and bottom move.
    edges: [bool; 4],
}

impl Grip {
    /// An edge within `reach` comes first. Otherwise it is the smallest box around the point, as a whole.
    pub fn take(boxes: [&[CollisionBox]; 2], [x, y]: [f32; 2], reach: f32) -> Option<Self> {
        let all = (0..2).flat_map(|kind| boxes[kind].iter().enumerate().map(move |(index, own)| ([kind, index], *own)));
        let near = all.filter(|(_, own)| {
            (own.left - reach..=own.right + reach).contains(&x) && (own.top - reach..=own.bottom + reach).contains(&y)
        });
        let grips = near.map(|(which, own)| {
            let edges =
                [own.left - x, own.top - y, own.right - x, own.bottom - y].map(|distance| distance.abs() <= reach);
            Self { which, original: own, start: [x, y], edges: if edges.contains(&true) { edges } else { [true; 4] } }
        });
        grips.min_by_key(|Self { edges, original: own, .. }| {
            (*edges == [true; 4], ((own.right - own.left) * (own.bottom - own.top)) as i64)
        })
    }

    pub fn moved_to(&self, point: [f32; 2]) -> CollisionBox {
        let CollisionBox { left, top, right, bottom } = self.original;
        let shift = |edge: usize| if self.edges[edge] { (point[edge % 2] - self.start[edge % 2]).round() } else { 0.0 };
        CollisionBox::between([left + shift(0), top + shift(1), right + shift(2), bottom + shift(3)])
    }
}
