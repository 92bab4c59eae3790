//! Which pad belongs to which player, and what it holds.

use gilrs::{Axis, Button, EventType};

use super::bindings::{Bindings, PLAYERS, PadControl};
use super::input::Event;
use crate::format::cmd::Keys;

/// The tangent of 22.5°, which gives each of the eight directions an equal share of the circle.
const SECTOR: f32 = 0.414;
/// A direction that is held stays so down to this share of what it took, so that jitter is no dash.
const HYSTERESIS: f32 = 0.75;
/// How far any other axis must lean to count as a button.
const LEAN: f32 = 0.6;

#[derive(Default)]
struct Pad {
    id: usize,
    held: Vec<PadControl>,
    /// Right and up are positive.
    stick: [f32; 2],
    directions: Keys,
    /// Each axis that has moved, and whether it is a trigger, which rests at -1.
    axes: Vec<(u32, bool)>,
    is_used: bool,
}

/// A pad takes the first free seat, and keeps it until it is unplugged. A spare one joins by being used, if need be in
/// the place of one that never was.
#[derive(Default)]
pub struct Pads {
    seats: [Option<Pad>; PLAYERS],
}

impl Pads {
    /// Applies an event from the pad that gilrs numbers `id`, and notes what a screen may want to know.
    pub fn handle(&mut self, id: usize, event: EventType, dead_zone: f32, events: &mut Vec<Event>) {
        let is_press = matches!(event, EventType::ButtonPressed(..));
        let idle = || self.seats.iter().position(|seat| is_press && seat.as_ref().is_some_and(|pad| !pad.is_used));
        if (is_press || event == EventType::Connected)
            && self.player(id).is_none()
            && let Some(player) = self.seats.iter().position(Option::is_none).or_else(idle)
        {
            self.seats[player] = Some(Pad { id, ..Pad::default() });
            events.push(Event::PadConnected { player });
        }
        let Some(player) = self.player(id) else { return };
        let Some(pad) = &mut self.seats[player] else { return };
        pad.is_used |= is_press;
        let before = pad.held.clone();
        match event {
            EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
                let unnamed = PadControl::Button { button: code.into_u32() };
                pad.set(if button == Button::Unknown { unnamed } else { button.into() }, is_press);
            }
            EventType::AxisChanged(axis, lean, code) => pad.lean(axis, lean, code.into_u32(), dead_zone),
            EventType::Disconnected => {
                self.seats[player] = None;
                return events.push(Event::PadDisconnected { player });
            }
            _ => {}
        }
        let pressed = pad.held.iter().filter(|control| !before.contains(control));
        events.extend(pressed.map(|&button| Event::PadButton { player, button }));
    }

    pub fn swap(&mut self) {
        self.seats.reverse();
    }

    pub fn player(&self, id: usize) -> Option<usize> {
        self.seats.iter().position(|seat| seat.as_ref().is_some_and(|pad| pad.id == id))
    }

    pub fn keys(&self, player: usize, bindings: &Bindings) -> Keys {
        self.seats[player].as_ref().map_or(Keys::empty(), |pad| bindings.pad[player].keys(&pad.held) | pad.directions)
    }
}

impl Pad {
    fn set(&mut self, control: PadControl, is_held: bool) {
        self.held.retain(|&held| held != control);
        self.held.extend(is_held.then_some(control));
    }

    fn lean(&mut self, axis: Axis, lean: f32, code: u32, dead_zone: f32) {
        let ways = match axis {
            Axis::LeftStickX | Axis::LeftStickY => {
                self.stick[usize::from(axis == Axis::LeftStickY)] = lean;
                self.directions = directions(self.stick, dead_zone, self.directions);
                return;
            }
            Axis::DPadX => [Button::DPadLeft, Button::DPadRight].map(PadControl::from),
            Axis::DPadY => [Button::DPadDown, Button::DPadUp].map(PadControl::from),
            _ => [false, true].map(|positive| PadControl::Axis { axis: code, positive }),
        };
        if !self.axes.iter().any(|&(known, _)| known == code) {
            // A switch goes all the way at once, and a stick starts from the middle.
            self.axes.push((code, lean > -1.0 && lean < -LEAN));
        }
        let is_trigger = self.axes.contains(&(code, true)) && matches!(ways[0], PadControl::Axis { .. });
        for (control, along) in ways.into_iter().zip([if is_trigger { 0.0 } else { -lean }, lean]) {
            self.set(control, along > if self.held.contains(&control) { LEAN * HYSTERESIS } else { LEAN });
        }
    }
}

fn directions([x, y]: [f32; 2], dead_zone: f32, held: Keys) -> Keys {
    let ease = |is_held| if is_held { HYSTERESIS } else { 1.0 };
    let leans = x.hypot(y) > dead_zone * ease(!held.is_empty());
    let ways = [(Keys::RIGHT, x, y), (Keys::LEFT, -x, y), (Keys::UP, y, x), (Keys::DOWN, -y, x)];
    let counts =
        |&(key, along, across): &(Keys, f32, f32)| leans && along > across.abs() * SECTOR * ease(held.contains(key));
    ways.into_iter().filter(counts).map(|way| way.0).collect()
}

/// gilrs reads `dpleft:-a0,dpright:+a0` as one button on the whole axis, and loses the other. `has` says whether the
/// pad's mapping has a button. Such an axis runs from left to right, and from up to down.
pub fn mend_half_axes(event: EventType, has: impl Fn(Button) -> bool) -> EventType {
    let pairs = [
        (Axis::DPadX, [Button::DPadLeft, Button::DPadRight], 1.0),
        (Axis::DPadY, [Button::DPadUp, Button::DPadDown], -1.0),
    ];
    let halved = |button| pairs.into_iter().find(|(_, pair, _)| pair.contains(&button) && has(pair[0]) != has(pair[1]));
    match event {
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) if halved(button).is_some() => {
            EventType::Dropped
        }
        EventType::ButtonChanged(button, value, code) => halved(button)
            .map_or(event, |(axis, _, sign)| EventType::AxisChanged(axis, sign * (2.0 * value - 1.0), code)),
        _ => event,
    }
}
