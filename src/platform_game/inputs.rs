//! Stored button sequences, such as `R*30 R+J*12 -*5`.

use serde::Deserialize;

use crate::format::runs::Runs;
use crate::platformer::Buttons;

/// A day of play. The limit keeps a mistyped count from printing for hours.
const MOST_FRAMES: u32 = 24 * 60 * 60 * 60;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Inputs(Runs<Buttons>);

impl Inputs {
    pub fn length(&self) -> u32 {
        self.0.length().try_into().unwrap_or(u32::MAX)
    }

    pub fn frames(&self) -> impl Iterator<Item = Buttons> + '_ {
        (0..self.length()).map(|frame| self.0.at(frame))
    }
}

impl TryFrom<String> for Inputs {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let unreadable = |word| format!("{word:?} is not BUTTONS*FRAMES, such as R+J*12; the buttons are L R U D J S");
        let inputs = Self(Runs::parse(&text, |held, name| Some(held | button(name)?)).map_err(unreadable)?);
        if inputs.length() > MOST_FRAMES {
            Err(format!("inputs last at most {MOST_FRAMES} frames"))
        } else {
            Ok(inputs)
        }
    }
}

fn button(name: &str) -> Option<Buttons> {
    Some(match name {
        "L" => Buttons::LEFT,
        "R" => Buttons::RIGHT,
        "U" => Buttons::UP,
        "D" => Buttons::DOWN,
        "J" => Buttons::JUMP,
        "S" => Buttons::SHOOT,
        _ => return None,
    })
}
