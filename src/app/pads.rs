//! Which pad belongs to which player, and what it holds.

use gilrs::{Axis, Button, EventType};

use super::bindings::{Bindings, PLAYERS};
use super::input::Event;
use crate::format::cmd::Keys;

/// The tangent of 22.5°, which gives each of the eight directions an equal share of the circle.
const SECTOR: f32 = 0.414;

struct Pad {
    id: usize,
    buttons: Vec<Button>,
    /// Right and up are positive.
    stick: [f32; 2],
}

/// A pad takes the first free seat, and keeps it until it is unplugged. A spare one joins by being used.
#[derive(Default)]
pub struct Pads {
    seats: [Option<Pad>; PLAYERS],
}

impl Pads {
    /// Applies an event from the pad that gilrs numbers `id`, and notes what a screen may want to know.
    pub fn handle(&mut self, id: usize, event: EventType, events: &mut Vec<Event>) {
        let joins = matches!(event, EventType::Connected | EventType::ButtonPressed(..));
        if joins
            && self.player(id).is_none()
            && let Some(player) = self.seats.iter().position(Option::is_none)
        {
            self.seats[player] = Some(Pad { id, buttons: Vec::new(), stick: [0.0; 2] });
            events.push(Event::PadConnected { player });
        }
        let Some(player) = self.player(id) else { return };
        let Some(pad) = &mut self.seats[player] else { return };
        match event {
            EventType::ButtonPressed(button, _) if !pad.buttons.contains(&button) => {
                pad.buttons.push(button);
                events.push(Event::PadButton { player, button });
            }
            EventType::ButtonReleased(button, _) => pad.buttons.retain(|&held| held != button),
            EventType::AxisChanged(Axis::LeftStickX, lean, _) => pad.stick[0] = lean,
            EventType::AxisChanged(Axis::LeftStickY, lean, _) => pad.stick[1] = lean,
            EventType::Disconnected => {
                self.seats[player] = None;
                events.push(Event::PadDisconnected { player });
            }
            _ => {}
        }
    }

    pub fn player(&self, id: usize) -> Option<usize> {
        self.seats.iter().position(|seat| seat.as_ref().is_some_and(|pad| pad.id == id))
    }

    pub fn keys(&self, player: usize, bindings: &Bindings) -> Keys {
        let Some(pad) = &self.seats[player] else { return Keys::empty() };
        bindings.pad[player].keys(&pad.buttons) | directions(pad.stick, bindings.dead_zone)
    }
}

fn directions([x, y]: [f32; 2], dead_zone: f32) -> Keys {
    let leans = x * x + y * y > dead_zone * dead_zone;
    let ways = [(Keys::RIGHT, x, y), (Keys::LEFT, -x, y), (Keys::UP, y, x), (Keys::DOWN, -y, x)];
    ways.into_iter().filter(|&(_, along, across)| leans && along > across.abs() * SECTOR).map(|way| way.0).collect()
}
