//! Stored button sequences, such as `R*30 R+J*12 -*5`.

use serde::Deserialize;

use crate::platformer::Buttons;

/// A day of play. The limit keeps a mistyped count from printing for hours.
const MOST_FRAMES: u32 = 24 * 60 * 60 * 60;

/// Runs of held buttons, each with its length in frames.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Inputs(Vec<(Buttons, u32)>);

impl Inputs {
    pub fn length(&self) -> u32 {
        self.0.iter().fold(0, |sum, run| sum.saturating_add(run.1))
    }

    pub fn frames(&self) -> impl Iterator<Item = Buttons> + '_ {
        self.0.iter().flat_map(|&(buttons, frames)| std::iter::repeat_n(buttons, frames as usize))
    }
}

impl TryFrom<String> for Inputs {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let unreadable = |word| format!("{word:?} is not BUTTONS*FRAMES, such as R+J*12; the buttons are L R U D J S");
        let runs = text.split_whitespace().map(|word| run(word).ok_or_else(|| unreadable(word)));
        let inputs = Self(runs.collect::<Result<_, _>>()?);
        if inputs.length() > MOST_FRAMES {
            Err(format!("inputs last at most {MOST_FRAMES} frames"))
        } else {
            Ok(inputs)
        }
    }
}

fn run(word: &str) -> Option<(Buttons, u32)> {
    let (names, frames) = word.split_once('*')?;
    Some((names.split('+').map(button).collect::<Option<_>>()?, frames.parse().ok()?))
}

fn button(name: &str) -> Option<Buttons> {
    Some(match name {
        "-" => Buttons::empty(),
        "L" => Buttons::LEFT,
        "R" => Buttons::RIGHT,
        "U" => Buttons::UP,
        "D" => Buttons::DOWN,
        "J" => Buttons::JUMP,
        "S" => Buttons::SHOOT,
        _ => return None,
    })
}
