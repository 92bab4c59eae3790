//! Makes up drills at random, with most of them near the lines that changed.

use super::changes::Site;
use crate::authoring::lab::drill::{Drill, Part, Terms};
use crate::authoring::lab::moves::Move;
use crate::authoring::lab::technique::{Technique, USUAL_RISE};
use crate::authoring::lab::{Lab, Spot};
use crate::cpu::{Dice, MAX_LEVEL};
use crate::format::cmd::Keys;
use crate::format::text::show;
use crate::session::direction::Dummy;

/// Each set of terms costs an intro, so there are only so many.
const TERMS: usize = 16;
const MOST_THRESHOLDS: usize = 6;
const MATCH_TICKS: u32 = 2000;
const DIRECTIONS: [Keys; 10] = {
    let [up, down, back, forward] = [Keys::UP, Keys::DOWN, Keys::BACK, Keys::FORWARD];
    [forward, forward, back, back, down, up, down.union(back), down.union(forward), up.union(forward), up.union(back)]
};

/// A drill that got somewhere worth going on from, and when.
#[derive(Clone)]
pub struct Lead {
    pub drill: Drill,
    pub tick: u32,
}

pub struct Inventor<'a> {
    lab: &'a Lab,
    dice: Dice,
    moves: &'a [Move],
    /// Commands as they are written, some of which only follow up a move.
    written: Vec<Technique>,
    /// The names that both versions have.
    names: Vec<String>,
    terms: Vec<Terms>,
    /// The moves that come near a change that is not accounted for yet.
    pub suspects: Vec<Technique>,
    /// Drills that did so, and drills that reached a state for the first time.
    pub close_leads: Vec<Lead>,
    pub new_leads: Vec<Lead>,
}

impl<'a> Inventor<'a> {
    pub fn new([old, lab]: &'a [Lab; 2], moves: &'a [Move], sites: &[Site]) -> Self {
        let commands = &lab.character().commands;
        let names = commands.names.iter().map(|name| show(name));
        let names = names
            .filter(|name| [old, lab].iter().all(|lab| lab.character().commands.index_of(name.as_bytes()).is_some()))
            .collect();
        let written = Technique::candidates(commands)
            .into_iter()
            .filter_map(|(technique, is_written)| is_written.then_some(technique))
            .collect();

        let (usual, mut dice) = (lab.terms(), Dice(1));
        let thresholds = sites.iter().flat_map(Site::numbers).filter(|number| (50..=usual.power[0]).contains(number));
        let powers: Vec<_> = thresholds.take(MOST_THRESHOLDS).chain([0, 0, 1000, usual.power[0]]).collect();
        let varied = (1..TERMS).map(|index| Terms {
            seed: 1 + dice.below(1 << 30),
            life: [0, 1].map(|_| dice.chance(30).then(|| 60 + dice.below(300) as i32)),
            power: [powers[index % powers.len()], usual.power[1] / 3 * dice.below(4) as i32],
            ai_level: [if index % 5 == 4 { MAX_LEVEL } else { 0 }; 2],
            ..usual
        });
        let terms = [usual].into_iter().chain(varied).collect();
        Self {
            lab,
            dice,
            moves,
            written,
            names,
            terms,
            suspects: Vec::new(),
            close_leads: Vec::new(),
            new_leads: Vec::new(),
        }
    }

    pub fn invent(&mut self) -> Drill {
        let (lead, is_match) = match self.dice.below(100) {
            ..35 => (pick(&mut self.dice, &self.close_leads).cloned(), false),
            35..50 => (pick(&mut self.dice, &self.new_leads).cloned(), false),
            roll => (None, roll >= 95),
        };
        match lead {
            Some(lead) => self.vary(lead),
            None if is_match => self.whole_match(),
            None => self.skirmish(),
        }
    }

    fn setting(&mut self) -> Drill {
        let spot = [Spot::Middle, Spot::Middle, Spot::OpponentsCorner, Spot::OwnCorner][self.dice.below(4) as usize];
        let farthest = [1, 30, 70, 70, 130, 250][self.dice.below(6) as usize];
        let drill = self.lab.facing_off(spot, self.dice.below(farthest).into());
        let terms = if self.dice.chance(50) { 0 } else { self.dice.below(TERMS as u32) as usize };
        Drill { terms: self.terms[terms], ..drill }
    }

    /// A few moves, against a dummy or against a few moves.
    fn skirmish(&mut self) -> Drill {
        let mut drill = self.setting();
        for side in 0..2 {
            let tick = self.lab.lead_in + self.dice.below(16);
            self.go_on(&mut drill, side, tick);
        }
        drill
    }

    fn go_on(&mut self, drill: &mut Drill, side: usize, tick: u32) {
        let (forces, part) = (drill.terms.ai_level[side] > 0, &mut drill.parts[side]);
        part.press(tick, []);
        part.commands.retain(|(own, _)| *own < tick);
        if self.dice.chance([10, 45][side]) {
            use Dummy::*;
            part.dummy = [Stand, Stand, Crouch, Jump, Guard, CrouchGuard][self.dice.below(6) as usize];
            return;
        }
        for _ in 0..=self.dice.below(4) {
            self.act(part, side, [1.0, -1.0][side], forces);
        }
    }

    /// Rounds with knock-outs, win poses and whatever builds up over time.
    fn whole_match(&mut self) -> Drill {
        let terms = self.terms[self.dice.below(TERMS as u32) as usize];
        let (mut drill, forces) =
            (Drill::new(Terms { skip_intro: self.dice.chance(70), ..terms }), self.dice.chance(50));
        for (side, part) in drill.parts.iter_mut().enumerate() {
            while part.end() < MATCH_TICKS {
                let facing = if self.dice.chance(75) { 1.0 } else { -1.0 } * [1.0, -1.0][side];
                self.act(part, side, facing, forces);
            }
        }
        drill
    }

    /// The same up to about the lead's tick, and then something else from one side; or the same from another distance.
    fn vary(&mut self, Lead { mut drill, tick }: Lead) -> Drill {
        if let (Some(x), true) = (&mut drill.parts[1].x, self.dice.chance(40)) {
            *x += f64::from(self.dice.below(80)) - 20.0;
        }
        let side = self.dice.below(2) as usize;
        drill.parts[1 - side].keys.truncate(tick as usize + 60);
        let from = (tick + self.dice.below(40)).saturating_sub([0, 30][side]);
        self.go_on(&mut drill, side, from);
        drill
    }

    /// Adds one move, command or stretch of a direction.
    fn act(&mut self, part: &mut Part, side: usize, facing: f64, forces: bool) {
        let dice = &mut self.dice;
        if let Some(name) = pick(dice, &self.names).filter(|_| forces && dice.chance(60)) {
            part.commands.push((part.end(), name.clone()));
            return part.press(part.end() + 1 + dice.below(12), []);
        }
        let suspect = pick(dice, &self.suspects).filter(|_| dice.chance([50, 10][side]));
        let other = match dice.below(10) {
            ..5 => pick(dice, self.moves).map(|own| &own.technique),
            5..7 => pick(dice, &self.written),
            _ => None,
        };
        match suspect.or(other) {
            Some(technique) => {
                let rise = if dice.chance(30) { USUAL_RISE } else { 4 + dice.below(36) };
                let performance = technique.perform(rise, if dice.chance(85) { 0 } else { dice.below(25) });
                part.keys.extend(performance.facing(facing));
                // Some moves charge for as long as their button is down.
                let last = part.keys.last().copied().filter(|_| dice.chance(8));
                part.keys.extend(last.into_iter().cycle().take(dice.below(90) as usize));
            }
            None => {
                let keys = DIRECTIONS[dice.below(DIRECTIONS.len() as u32) as usize];
                part.keys.extend(std::iter::repeat_n(
                    if facing < 0.0 { keys.mirrored() } else { keys },
                    1 + dice.below(40) as usize,
                ));
            }
        }
        let longest = [6, 20, 50][dice.below(3) as usize];
        part.press(part.end() + 1 + dice.below(longest), []);
    }
}

fn pick<'a, T>(dice: &mut Dice, items: &'a [T]) -> Option<&'a T> {
    items.get(dice.below(items.len() as u32) as usize)
}
