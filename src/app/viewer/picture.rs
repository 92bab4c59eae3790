//! Draws the viewer: the list of actions, the element, and the action's timing.

use super::Viewer;
use crate::app::ui::{Area, Ink, Painter, color};
use crate::authoring::figure;
use crate::format::air::Action;
use crate::render::{Placement, Pose};

const LIST_WIDTH: f32 = 34.0;
const TIMING_TOP: f32 = 209.0;
const KEYS: &str = "Up Down or digits: action   Left Right: element   Space: play   P: palette   + -: zoom   B: boxes   Drag a box: saves it   Z: undo";

impl Viewer {
    pub(super) fn paint(&mut self, painter: &mut Painter) {
        let (screen, pen) = (painter.screen(), painter.fine_pen());
        painter.canvas.clear(figure::BACKGROUND);
        let character = self.likeness.character.clone();
        let Some(action) = character.animations.actions.get(self.action) else { return };
        let stage = Area::new(screen.x + LIST_WIDTH, 24.0, screen.width - LIST_WIDTH, TIMING_TOP - 28.0);
        self.paint_element(painter, action, stage);

        let (list, step) = (Area { width: LIST_WIDTH, ..screen }, painter.line_height(pen) + 1.0);
        painter.fill(list, color::INK);
        let rows = (list.height / step) as usize;
        let listed =
            character.animations.actions.iter().enumerate().skip(self.action.saturating_sub(rows / 2)).take(rows);
        for (row, (index, own)) in listed.enumerate() {
            let ink = if index == self.action { Ink::Yellow } else { Ink::Grey };
            painter.text(
                &own.number.to_string(),
                [list.right() - 3.0, list.y + 1.0 + row as f32 * step],
                pen.right().ink(ink),
            );
        }

        let (index, element) = (self.element, &action.elements[self.element]);
        let length = action.length().map_or("never ends".into(), |length| format!("{length} ticks"));
        let missing = if self.likeness.sprite(element.sprite, self.palette).is_none() { " (missing)" } else { "" };
        let lines = [
            format!(
                "{}   action {}   {length}   palette {}   {}",
                character.name(),
                action.number,
                self.palette,
                self.typed
            ),
            format!(
                "element {} of {}   from tick {} for {}   sprite {},{}{missing}   line {}",
                index + 1,
                action.elements.len(),
                element.start,
                element.duration,
                element.sprite[0],
                element.sprite[1],
                element.span.line
            ),
        ];
        for (row, (line, ink)) in lines.iter().zip([Ink::Yellow, Ink::White]).enumerate() {
            painter.text_within(line, [stage.x + 4.0, 3.0 + row as f32 * step], stage.width - 8.0, pen.ink(ink));
        }
        self.paint_timing(painter, action, Area::new(stage.x + 4.0, TIMING_TOP, stage.width - 8.0, 9.0));
        painter.paragraph(KEYS, Area::new(stage.x + 4.0, 222.0, stage.width - 8.0, 18.0), pen.ink(Ink::Grey));
    }

    fn paint_element(&mut self, painter: &mut Painter, action: &Action, stage: Area) {
        let fit = || {
            let [left, top, right, bottom] =
                figure::extent(&action.elements, |number| self.likeness.sprite(number, self.palette));
            let scale =
                (stage.width / (right - left)).min(stage.height / (bottom - top)).min(1.5) * painter.scale * 0.9;
            (if scale > 1.0 { scale.floor() } else { scale }, [(left + right) / 2.0, (top + bottom) / 2.0])
        };
        // It is kept while the action is, so that the picture stands still when a box is moved.
        let (scale, middle) = *self.framing.get_or_insert_with(fit);
        let (scale, centre) = (scale * self.zoom, painter.point([stage.middle(), stage.y + stage.height / 2.0]));
        let axis = Placement::at([0, 1].map(|side| (centre[side] - middle[side] * scale).round())).scaled([scale; 2]);
        self.shown = Some((axis, painter.canvas.size().map(|side| side as f32)));
        let ground = (axis.position[1] - painter.point([0.0; 2])[1]) / painter.scale;
        painter.fill(Area { y: ground, height: 0.5, ..stage }, color::with_opacity(color::GOLD, 90));
        if let Some(pose) = Pose::in_element(action, self.element, self.elapsed) {
            figure::draw_sprite(painter.canvas, &pose, self.likeness.sprite(pose.sprite, self.palette), &axis);
        }
        let mut boxes = figure::boxes(&action.elements[self.element])
            .map(|own| if self.shows_boxes { own.to_vec() } else { Vec::new() });
        if let Some((grip, moved)) = self.grip.map(|grip| (grip, grip.moved_to(self.point))) {
            boxes[grip.which[0]].get_mut(grip.which[1]).into_iter().for_each(|own| *own = moved);
            let text = format!(
                "Clsn{}[{}] = {}, {}, {}, {}",
                grip.which[0] + 1,
                grip.which[1],
                moved.left,
                moved.top,
                moved.right,
                moved.bottom
            );
            painter.text(&text, [stage.x + 4.0, stage.y], painter.fine_pen().ink(Ink::Cyan));
        }
        figure::draw_boxes(painter.canvas, boxes.each_ref().map(Vec::as_slice), &axis);
    }

    /// A cell for each element, as wide as it is long. Those that can hit are red.
    fn paint_timing(&self, painter: &mut Painter, action: &Action, area: Area) {
        let ticks = |duration: i32| if duration < 0 { 8.0 } else { (duration as f32).max(0.3) };
        let (mut x, total) = (area.x, action.elements.iter().map(|element| ticks(element.duration)).sum::<f32>());
        for (index, element) in action.elements.iter().enumerate() {
            let cell = Area { x, width: ticks(element.duration) / total * area.width, ..area };
            painter.fill(cell.inset(0.4), if element.attack_boxes.is_empty() { color::INK } else { color::RED });
            if cell.width > 8.0 {
                painter.text(
                    &element.duration.to_string(),
                    [cell.middle(), area.y + 1.5],
                    painter.fine_pen().centred(),
                );
            }
            if index == self.element {
                painter.frame(cell, 0.7, color::PALE_GOLD);
            }
            if index == action.loop_start && index > 0 {
                painter.fill(Area::new(x - 0.5, area.y - 3.0, 1.0, 3.0), color::GOLD);
            }
            x = cell.right();
        }
    }
}
