//! Animations: the `[Begin Action]` sections of an AIR file, a stage or a lifebar.

use std::collections::HashMap;

use std::sync::Arc;

use nom::Parser;
use nom::bytes::complete::{tag, tag_no_case, take_until};

use super::number::Number;
use super::problem::{Problem, Span};
use super::text::{Line, Section, Text, after_prefix, fields};

/// Every box of an attack is tested against every box of a victim, on each tick.
const MAX_BOXES: usize = 500;
/// An action is searched for the element to show.
const MAX_ELEMENTS: usize = 20_000;

/// A collision box, with its corners in order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CollisionBox {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl CollisionBox {
    /// Its corners are truncated (`loading/collision-boxes`).
    pub fn read(corners: &[u8]) -> Self {
        let mut numbers = [0.0; 4];
        numbers.iter_mut().zip(fields(corners)).for_each(|(number, field)| *number = i32::read(field) as f32);
        Self::between(numbers)
    }

    pub fn between([x1, y1, x2, y2]: [f32; 4]) -> Self {
        Self { left: x1.min(x2), top: y1.min(y2), right: x1.max(x2), bottom: y1.max(y2) }
    }
}

/// How a sprite is mixed with what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Opaque,
    /// The sum of both, each weighted out of 256.
    Add {
        source: i32,
        destination: i32,
    },
    Subtract,
}

bitflags::bitflags! {
    /// What glides from one element's value to the next one's.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Interpolation: u8 {
        const OFFSET = 1;
        const BLEND = 2;
        const SCALE = 4;
        const ANGLE = 8;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    /// Group and image number.
    pub sprite: [i32; 2],
    pub offset: [f32; 2],
    /// In ticks; -1 is forever.
    pub duration: i32,
    /// The ticks of the action that come before this element.
    pub start: i32,
    /// Horizontally and vertically.
    pub flip: [bool; 2],
    pub blend: Blend,
    pub scale: [f32; 2],
    pub angle: f32,
    /// Applies on the way *to* this element.
    pub interpolation: Interpolation,
    /// Elements share their action's default boxes.
    pub attack_boxes: Arc<[CollisionBox]>,
    pub hurt_boxes: Arc<[CollisionBox]>,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Action {
    pub number: i32,
    pub elements: Vec<Element>,
    /// The index of the element that a loop goes back to.
    pub loop_start: usize,
    /// The sum of the durations, which a duration of -1 sets back to -1 (`triggers/animation-clocks`).
    pub total: i32,
    pub span: Span,
}

impl Element {
    pub fn end(&self) -> i32 {
        self.start.saturating_add(self.duration)
    }
}

impl Action {
    /// The ticks of one pass, unless the last element lasts forever.
    pub fn length(&self) -> Option<i32> {
        (self.total != -1 && !self.elements.is_empty()).then_some(self.total)
    }

    /// The time that a loop goes back to.
    pub fn restart(&self) -> i32 {
        self.elements.get(self.loop_start).map_or(0, |element| element.start)
    }

    /// The element shown `time` ticks after the start, as its index and the ticks already spent in it.
    pub fn element_at(&self, mut time: i32) -> Option<(usize, i32)> {
        if let Some(length) = self.length().filter(|&length| time >= length) {
            let restart = self.restart();
            time = restart
                .saturating_add(time.wrapping_sub(length).checked_rem(length.wrapping_sub(restart)).unwrap_or(0));
        }
        let index = self.element_from(0, time)?;
        Some((index, time.saturating_sub(self.elements[index].start)))
    }

    /// The same within one pass, if all the elements before `first` have ended.
    pub fn element_from(&self, first: usize, time: i32) -> Option<usize> {
        let last = self.elements.len().checked_sub(1)?;
        Some((first..last).find(|&index| self.elements[index].end() > time).unwrap_or(last))
    }
}

/// The actions among `sections`, in file order. The first of two with one number wins, unless it is empty
/// (`loading/animations`, `loading/odd-actions`).
pub fn parse(text: &Text, sections: &[Section], problems: &mut Vec<Problem>) -> Vec<Action> {
    let mut actions = Vec::new();
    let mut seen = foldhash::HashSet::default();
    for section in sections {
        let Some(number) = action_number(section.title) else { continue };
        if !seen.contains(&number) {
            let action = Action { number, span: section.span, ..Action::default() };
            let reader =
                Reader { text, problems, action, boxes: Default::default(), open: None, next: Default::default() };
            let action = reader.read(&section.lines);
            if !action.elements.is_empty() {
                seen.insert(number);
            }
            actions.push(action);
        } else {
            let message = format!("action {number} is already defined, so this one is ignored");
            problems.push(Problem::warning(text.locate(section.span), "duplicate-action", message));
        }
    }
    actions
}

fn action_number(title: &[u8]) -> Option<i32> {
    after_prefix(title, "begin action ").map(i32::read)
}

pub fn is_element(line: &Line) -> bool {
    matches!(line.text, [b'0'..=b'9' | b'-', ..])
}

#[derive(Default)]
struct Boxes {
    default: Arc<[CollisionBox]>,
    /// For the next element, and for the later ones too if `is_default`.
    next: Option<Arc<[CollisionBox]>>,
    is_default: bool,
}

impl Boxes {
    fn take(&mut self) -> Arc<[CollisionBox]> {
        let boxes = self.next.take().unwrap_or_else(|| self.default.clone());
        if std::mem::take(&mut self.is_default) {
            self.default = boxes.clone();
        }
        boxes
    }
}

/// A `Clsn` header whose boxes are being read.
struct OpenList {
    /// 0 for attack boxes and 1 for hurt boxes.
    kind: usize,
    is_default: bool,
    promised: i32,
    boxes: Vec<CollisionBox>,
    span: Span,
}

struct Reader<'a> {
    text: &'a Text,
    problems: &'a mut Vec<Problem>,
    action: Action,
    boxes: [Boxes; 2],
    open: Option<OpenList>,
    next: Interpolation,
}

impl Reader<'_> {
    fn read(mut self, lines: &[Line]) -> Action {
        // M.U.G.E.N looks no further than the last element.
        let end = lines.iter().rposition(is_element).unwrap_or(0);
        for (index, line) in lines.iter().enumerate() {
            if index > end && after_prefix(line.text, "clsn").is_some() {
                continue;
            }
            if let Some(corners) = box_corners(line.text) {
                self.add_box(corners, line.span);
                continue;
            }
            self.close_list();
            if let Some(rest) = after_prefix(line.text, "clsn") {
                self.open_list(rest, line.span);
            } else if after_prefix(line.text, "loopstart").is_some() {
                self.action.loop_start = self.action.elements.len();
            } else if let Some(what) = after_prefix(line.text, "interpolate") {
                let name = String::from_utf8_lossy(what.trim_ascii()).to_uppercase();
                self.next |= Interpolation::from_name(&name).unwrap_or_default();
            } else if is_element(line) {
                if self.action.elements.len() == MAX_ELEMENTS {
                    let message = format!("more than the limit of {MAX_ELEMENTS} elements in an action");
                    self.refuse(line.span, "limit", message);
                    break;
                }
                self.add_element(line);
            }
        }
        if let Some(first) = self.action.elements.first_mut() {
            first.interpolation |= self.next;
        }
        if self.action.loop_start >= self.action.elements.len() {
            self.action.loop_start = 0;
        }
        self.action
    }

    fn open_list(&mut self, header: &[u8], span: Span) {
        let count = header.split(|&byte| byte == b':').nth(1).unwrap_or_default();
        self.open = Some(OpenList {
            kind: usize::from(!header.starts_with(b"1")),
            is_default: header.get(1..).and_then(|rest| after_prefix(rest, "default")).is_some(),
            promised: i32::read(count),
            boxes: Vec::new(),
            span,
        });
    }

    /// A box's kind comes from its header (`loading/collision-boxes`).
    fn add_box(&mut self, corners: &[u8], span: Span) {
        match &mut self.open {
            Some(list) => list.boxes.push(CollisionBox::read(corners)),
            None => self.refuse(span, "box-without-header", "this box has no Clsn1 or Clsn2 header".into()),
        }
    }

    fn close_list(&mut self) {
        let Some(mut list) = self.open.take() else { return };
        if list.boxes.len() != list.promised as usize {
            let message = format!("the header promises {} boxes, but {} follow", list.promised, list.boxes.len());
            self.refuse(list.span, "box-count", message);
        }
        if list.boxes.len() > MAX_BOXES {
            self.refuse(list.span, "limit", format!("more than the limit of {MAX_BOXES} boxes in a list"));
            list.boxes.truncate(MAX_BOXES);
        }
        let boxes = &mut self.boxes[list.kind];
        // Before one element the last list wins, and is the default if any was (`loading/default-boxes-after-an-elements-own`,
        // `loading/own-boxes-after-default-boxes`).
        boxes.is_default |= list.is_default;
        boxes.next = Some(list.boxes.into());
    }

    fn add_element(&mut self, line: &Line) {
        let mut written = [None; 10];
        written.iter_mut().zip(fields(line.text)).for_each(|(place, field)| *place = Some(field));
        let [Some(group), Some(image), Some(x), Some(y), Some(duration), optional @ ..] = written else {
            return self.refuse(line.span, "short-element", "an element needs group, image, x, y and time".into());
        };
        let optional = |index: usize| optional[index].filter(|field| !field.is_empty());
        let flips =
            |letter| optional(0).is_some_and(|field| field.iter().any(|own| own.to_ascii_uppercase() == letter));
        let [attack_boxes, hurt_boxes] = self.boxes.each_mut().map(Boxes::take);
        let (start, duration) = (self.action.elements.last().map_or(0, Element::end), i32::read(duration));
        self.action.total = if duration == -1 { -1 } else { self.action.total.wrapping_add(duration) };
        self.action.elements.push(Element {
            sprite: [group, image].map(i32::read),
            offset: [x, y].map(|field| i32::read(field) as f32),
            duration,
            start,
            flip: [flips(b'H'), flips(b'V')],
            blend: optional(1).map_or(Blend::Opaque, blend),
            scale: [2, 3].map(|index| optional(index).map_or(1.0, f32::read)),
            angle: optional(4).map_or(0.0, f32::read),
            interpolation: std::mem::take(&mut self.next),
            attack_boxes,
            hurt_boxes,
            span: line.span,
        });
    }

    fn refuse(&mut self, span: Span, code: &'static str, message: String) {
        self.problems.push(Problem::error(self.text.locate(span), code, message));
    }
}

/// What follows the `=` in `Clsn2[0] = -10, 0, 10, -79`.
pub fn box_corners(line: &[u8]) -> Option<&[u8]> {
    let (corners, _) = (tag_no_case::<_, _, ()>("clsn"), take_until("="), tag("=")).parse(line).ok()?;
    corners.contains(&b',').then_some(corners)
}

fn blend(field: &[u8]) -> Blend {
    let field = field.to_ascii_uppercase();
    match &field[..] {
        [b'A', b'S', weights @ ..] => {
            let mut weights = weights.split(|&byte| byte == b'D').map(|weight| i32::read(weight).clamp(0, 256));
            Blend::Add { source: weights.next().unwrap_or(256), destination: weights.next().unwrap_or(0) }
        }
        [b'A', b'1', ..] => Blend::Add { source: 256, destination: 128 },
        [b'A', ..] => Blend::Add { source: 256, destination: 256 },
        [b'S', ..] => Blend::Subtract,
        _ => Blend::Opaque,
    }
}

/// The actions of a stage, a lifebar, a motif or a storyboard, by their numbers.
pub type Actions = Arc<HashMap<i32, Action>>;

pub fn by_number(text: &Text, sections: &[Section], problems: &mut Vec<Problem>) -> Actions {
    Arc::new(parse(text, sections, problems).into_iter().map(|action| (action.number, action)).collect())
}
