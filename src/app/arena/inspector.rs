//! Hit boxes, and a read-out of each actor's state and variables.

use super::clipboard::Clipboards;
use crate::app::ui::{Area, Ink, Painter, color};
use crate::fight::Fight;
use crate::fight::actor::Actor;
use crate::fight::hit::{Boxes, Kind};
use crate::fight::world::slot::{Side, Slot};
use crate::fight::world::vector::Vector;
use crate::format::image::Color;
use crate::render::{Projection, Rectangle};
use crate::script::trigger::Bank;
use crate::script::value::Value;
use crate::session::warnings::Warnings;

const PROTECTED: Color = [255, 255, 255, 255];
const PUSH: Color = [0x58, 0xd0, 0x60, 255];
const COLUMN: Area = Area::new(-158.0, 38.0, 100.0, 180.0);
/// The latest ones.
const MOST_WARNINGS: usize = 4;

#[derive(Default)]
pub struct Inspector {
    pub shows_boxes: bool,
    pub shows_read_out: bool,
}

impl Inspector {
    pub fn draw(
        &self,
        fight: &Fight,
        clipboards: &Clipboards,
        warnings: &Warnings,
        projection: &Projection,
        painter: &mut Painter,
    ) {
        if self.shows_boxes {
            draw_boxes(fight, projection, painter);
        }
        for side in Side::BOTH.into_iter().filter(|_| self.shows_read_out) {
            let actors = fight.world.each().filter(|(_, actor)| actor.side == side);
            let mut lines: Vec<_> = actors.flat_map(|(slot, actor)| describe(fight, slot, actor, clipboards)).collect();
            for noted in warnings.noted.iter().rev().take(MOST_WARNINGS).filter(|_| side == Side::Left) {
                let file = noted.location.file.rsplit(['/', '\\']).next().unwrap_or_default();
                lines.push((
                    Ink::Red,
                    format!("{file}:{}: {} x{}", noted.location.span.line, noted.message(), noted.count),
                ));
            }
            draw_column(&lines, side.index(), painter);
        }
    }
}

fn draw_boxes(fight: &Fight, projection: &Projection, painter: &mut Painter) {
    let thickness = (painter.scale / 2.0).ceil() as i32;
    let mut mark = |corners: [Vector; 2], color: Color| {
        let area = Rectangle::between(projection.point(corners[0]), projection.point(corners[1]));
        let area = area.intersection(projection.screen);
        painter.canvas.fill(area, color::with_opacity(color, 56));
        painter.canvas.outline(area, thickness, color);
    };
    for (kind, color) in [(Kind::Hurt, color::BLUE), (Kind::Attack, color::RED)] {
        let actors = fight.world.each().map(|(_, actor)| {
            let is_protected = kind == Kind::Hurt && actor.defence.admissions.iter().any(|slot| slot.ticks != 0);
            (Boxes::of_actor(&fight.setup, actor, kind), if is_protected { PROTECTED } else { color })
        });
        let projectiles =
            fight.world.projectiles.iter().map(|own| (Boxes::of_projectile(&fight.setup, own, kind), color));
        for (boxes, color) in actors.chain(projectiles) {
            boxes
                .placed()
                .for_each(|own| mark([[own.left, own.top], [own.right, own.bottom]].map(Vector::from), color));
        }
    }
    for (_, actor) in fight.world.each() {
        let [left, right] = if actor.this_tick.pushes { actor.left_and_right(actor.widths()) } else { [3.0; 2] };
        for corners in [[[-left, -0.5], [right, 0.5]], [[-0.5, -4.0], [0.5, 4.0]]] {
            mark(corners.map(|corner: [f64; 2]| actor.position + corner.into()), PUSH);
        }
    }
}

/// Lengths are in the character's own units, as its triggers see them.
fn describe(fight: &Fight, slot: Slot, actor: &Actor, clipboards: &Clipboards) -> Vec<(Ink, String)> {
    let Actor { state, animation, .. } = actor;
    let owner = fight.setup.character(state.owner).name();
    let custom = if actor.is_in_custom_state() { format!(" of {owner}") } else { String::new() };
    let doing = format!("State {}{custom}, time {}", state.number, state.time);
    let mut lines = match actor.helper {
        Some(helper) => vec![(Ink::Orange, format!("Helper {}: {doing}, anim {}", helper.id, animation.number))],
        None => {
            let name = fight.setup.character(actor.entrant).name();
            let position = Vector { x: actor.position.x - fight.world.camera.position.x, ..actor.position };
            let [position, velocity] =
                [position, actor.velocity.facing(actor.facing)].map(|own| own * (1.0 / actor.unit));
            let ctrl = if actor.ctrl { ", ctrl" } else { "" };
            let facts = [
                format!("{doing}, from {}", state.previous),
                format!("{:?}, {:?}{ctrl}", actor.state_type, actor.move_type),
                format!(
                    "Anim {}, elem {}, time {}",
                    animation.number,
                    animation.element + 1,
                    animation.time_past_end()
                ),
                format!("Pos {:.1}, {:.1}  Vel {:.2}, {:.2}", position.x, position.y, velocity.x + 0.0, velocity.y),
                format!("Life {}  Power {}", actor.life, fight.world.power[actor.side]),
            ];
            let heading = (Ink::Yellow, format!("P{} {name}, ID {}", slot.number(), actor.id));
            [heading]
                .into_iter()
                .chain(facts.map(|fact| (Ink::White, fact)))
                .chain([(Ink::Cyan, variables(actor))])
                .collect()
        }
    };
    lines.extend(clipboards.lines(actor.id).iter().map(|line| (Ink::Green, line.clone())));
    lines
}

/// Those that are not 0.
fn variables(actor: &Actor) -> String {
    let banks = [(Bank::Var, "var"), (Bank::FVar, "fvar"), (Bank::SysVar, "sysvar"), (Bank::SysFVar, "sysfvar")];
    let all = banks.into_iter().flat_map(|(bank, name)| (0..bank.size() as i32).map(move |index| (bank, name, index)));
    let set = all.filter_map(|(bank, name, index)| match actor.variables.get(bank, index) {
        value if !value.is_true() => None,
        Value::Int(value) => Some(format!("{name}({index})={value}")),
        value => Some(format!("{name}({index})={:.2}", value.float())),
    });
    set.collect::<Vec<_>>().join(" ")
}

fn draw_column(lines: &[(Ink, String)], side: usize, painter: &mut Painter) {
    let (pen, edge) = (painter.fine_pen().for_side(side), painter.screen().right() - 2.0);
    let step = painter.line_height(pen);
    let wrapped = lines
        .iter()
        .flat_map(|(ink, text)| painter.wrap(text, COLUMN.width, 8, pen).into_iter().map(|line| (*ink, line)));
    let wrapped: Vec<_> = wrapped.take((COLUMN.height / step) as usize).collect();
    for (row, (ink, line)) in wrapped.into_iter().enumerate() {
        let (y, width) = (COLUMN.y + row as f32 * step, painter.width(line, pen));
        let (x, left) = if side == 0 { (-edge, -edge) } else { (edge, edge - width) };
        painter.fill(Area::new(left - 1.0, y, width + 2.0, step), color::with_opacity(color::INK, 150));
        painter.text(line, [x, y], pen.ink(ink));
    }
}
