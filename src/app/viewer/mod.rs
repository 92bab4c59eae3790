//! `view`: steps through a character's actions, follows its files, and saves a box that is dragged.

mod grip;
mod picture;

use std::sync::Arc;

use winit::keyboard::KeyCode;

use self::grip::Grip;
use super::input::Event;
use super::ui::Painter;
use super::watcher::{Watcher, files_of};
use super::{Flow, Input, Screen, Shell};
use crate::authoring::{box_edit, figure};
use crate::format::air::{Action, CollisionBox};
use crate::format::problem::{LoadError, Severity};
use crate::render::{Likeness, Placement};
use crate::script::character::Character;

/// How near to an edge the pointer takes hold of it, as a share of the window's height.
const REACH: f32 = 0.008;
/// Digits that are typed within this many ticks of each other are one number.
const TYPING_TICKS: u32 = 60;
const PAGE: isize = 10;

pub struct Viewer {
    likeness: Likeness,
    watcher: Watcher,
    /// Indices.
    action: usize,
    element: usize,
    /// Ticks into the element.
    elapsed: i32,
    is_playing: bool,
    palette: i32,
    shows_boxes: bool,
    zoom: f32,
    /// The scale at which the action fits, and its middle.
    framing: Option<(f32, [f32; 2])>,
    /// Where the axis was last drawn, on a canvas of that size.
    shown: Option<(Placement, [f32; 2])>,
    /// The pointer, in the animation's units.
    point: [f32; 2],
    grip: Option<Grip>,
    /// Each box as it was before it was moved: its action's number, its element, and which of that element's it is.
    undone: Vec<(i32, usize, [usize; 2], CollisionBox)>,
    typed: String,
    typing_ticks: u32,
}

impl Viewer {
    pub fn new(character: Arc<Character>, action: i32) -> Result<Self, LoadError> {
        if character.animations.actions.is_empty() {
            return Err(LoadError::in_file(&character.definition, "has no actions to show"));
        }
        let mut viewer = Self {
            watcher: Watcher::of(files_of(&character)),
            likeness: Likeness::load(character)?,
            action: 0,
            element: 0,
            elapsed: 0,
            is_playing: false,
            palette: 1,
            shows_boxes: true,
            zoom: 1.0,
            framing: None,
            shown: None,
            point: [0.0; 2],
            grip: None,
            undone: Vec::new(),
            typed: String::new(),
            typing_ticks: 0,
        };
        viewer.go_to(action);
        Ok(viewer)
    }

    fn actions(&self) -> &[Action] {
        &self.likeness.character.animations.actions
    }

    /// Or to the next one that there is.
    fn go_to(&mut self, number: i32) {
        self.show(self.actions().partition_point(|action| action.number < number));
    }

    fn show(&mut self, action: usize) {
        (self.action, self.framing, self.grip) = (action.min(self.actions().len() - 1), None, None);
        (self.element, self.elapsed) = (0, 0);
    }

    fn step(&mut self, by: isize) {
        let count = self.actions()[self.action].elements.len() as isize;
        (self.element, self.elapsed, self.is_playing, self.grip) =
            ((self.element as isize + by).rem_euclid(count) as usize, 0, false, None);
    }

    fn play(&mut self) {
        let action = &self.actions()[self.action];
        let time = action.elements[self.element].start.saturating_add(self.elapsed).saturating_add(1);
        (self.element, self.elapsed) = action.element_at(time).unwrap_or_default();
    }

    fn press(&mut self, code: KeyCode) {
        match code {
            KeyCode::ArrowUp => self.show(self.action.saturating_sub(1)),
            KeyCode::ArrowDown => self.show(self.action + 1),
            KeyCode::PageUp => self.show(self.action.saturating_add_signed(-PAGE)),
            KeyCode::PageDown => self.show(self.action.saturating_add_signed(PAGE)),
            KeyCode::ArrowLeft => self.step(-1),
            KeyCode::ArrowRight => self.step(1),
            KeyCode::Space => (self.is_playing, self.grip) = (!self.is_playing, None),
            _ => {}
        }
    }

    fn type_in(&mut self, letter: char, shell: &mut Shell) {
        match letter.to_ascii_lowercase() {
            '0'..='9' => {
                self.typed.push(letter);
                self.typing_ticks = TYPING_TICKS;
                self.go_to(self.typed.parse().unwrap_or(i32::MAX));
            }
            'p' => self.palette = self.likeness.palettes().into_iter().find(|&next| next > self.palette).unwrap_or(1),
            'b' => self.shows_boxes ^= true,
            '+' | '=' => self.zoom = (self.zoom * 1.25).min(8.0),
            '-' => self.zoom = (self.zoom / 1.25).max(0.2),
            'z' if let Some((action, element, which, original)) = self.undone.pop() => {
                self.go_to(action);
                self.step(element as isize);
                if self.actions()[self.action].number == action {
                    self.save(which, original, shell);
                }
            }
            _ => {}
        }
    }

    fn point_at(&mut self, shares: [f32; 2]) {
        if let Some((axis, size)) = self.shown {
            self.point = [0, 1].map(|side| (shares[side] * size[side] - axis.position[side]) / axis.scale[side]);
        }
    }

    fn click(&mut self, is_down: bool, shell: &mut Shell) {
        let action = &self.actions()[self.action];
        let (number, boxes) = (action.number, figure::boxes(&action.elements[self.element]));
        let reach = self.shown.map_or(0.0, |(axis, size)| REACH * size[1] / axis.scale[1]);
        let taken = Grip::take(boxes, self.point, reach).filter(|_| is_down && self.shows_boxes);
        self.is_playing &= taken.is_none();
        if let Some(grip) = std::mem::replace(&mut self.grip, taken)
            .filter(|grip| !is_down && grip.moved_to(self.point) != grip.original)
            && self.save(grip.which, grip.moved_to(self.point), shell)
        {
            self.undone.push((number, self.element, grip.which, grip.original));
        }
    }

    fn save(&mut self, which: [usize; 2], moved: CollisionBox, shell: &mut Shell) -> bool {
        let character = &self.likeness.character;
        let (file, text) = (&character.sources[character.animation_file], &character.texts[character.animation_file]);
        let Some(line) =
            shell.check(box_edit::save(file, text, &self.actions()[self.action].elements[self.element], which, moved))
        else {
            return false;
        };
        shell.notices.tell(format!("Saved line {line} of {}", file.name()));
        self.reload(shell);
        true
    }

    fn reload(&mut self, shell: &mut Shell) {
        let (number, element, framing) = (self.actions()[self.action].number, self.element, self.framing);
        let loaded = shell.game.character_at(&self.likeness.character.definition).and_then(Likeness::load);
        let Some(likeness) = shell.check(loaded).filter(|own| !own.character.animations.actions.is_empty()) else {
            return;
        };
        let (character, text) = (&likeness.character, &likeness.character.texts[likeness.character.animation_file]);
        if let Some(error) =
            character.problems.iter().find(|own| own.severity == Severity::Error && own.location.file == text.name)
        {
            shell.report(error);
        }
        (self.watcher, self.likeness) = (Watcher::of(files_of(character)), likeness);
        self.go_to(number);
        (self.element, self.framing) = (element.min(self.actions()[self.action].elements.len() - 1), framing);
    }
}

impl Screen for Viewer {
    fn enter(&mut self, _: &mut Shell) {}

    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        self.typing_ticks = self.typing_ticks.saturating_sub(1);
        if self.typing_ticks == 0 {
            self.typed.clear();
        }
        for event in &input.events {
            match *event {
                Event::Key { code: KeyCode::Escape, .. } => return Flow::Leave,
                Event::Key { code, .. } => self.press(code),
                Event::Text(letter) => self.type_in(letter, shell),
                Event::Click { is_down, at } => {
                    self.point_at(at);
                    self.click(is_down, shell);
                }
                _ => {}
            }
        }
        self.point_at(input.pointer);
        if self.watcher.has_news() {
            self.reload(shell);
        }
        if self.is_playing {
            self.play();
        }
        Flow::Stay
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.paint(painter);
    }
}
