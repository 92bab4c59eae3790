//! Searches for the most damaging true combos, and for infinites, by real keys and from snapshots.

mod line;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use self::line::{Aftermath, Line};
use super::framedata::{self, Start};
use super::lab::drill::{Drill, Terms, file_stem};
use super::lab::moves::Move;
use super::lab::{Lab, Spot};
use crate::fight::event::Observer;
use crate::format::cmd::Keys;
use crate::report::wording::count;
use crate::session::direction::{Dummy, intro_inputs};

/// So that no knock-out cuts a combo short.
const VICTIM_LIFE: i32 = 30_000;
const MOST_MOVES: usize = 10;
/// The longest loop that is looked for, and how often it must go round. A victim has 15 juggle points by custom.
const LONGEST_LOOP: usize = 3;
const ROUNDS_OF_A_LOOP: usize = 20;
const LONGEST_WALK: usize = 900;
/// Lets a walk be forgotten, so that it is no part of a command.
const PAUSE: usize = 20;

#[derive(Clone, Serialize)]
pub struct Combo {
    pub starter: String,
    pub moves: Vec<String>,
    pub commands: Vec<String>,
    pub corner: bool,
    pub damage: i32,
    pub hits: u32,
    pub infinite: bool,
    /// How many of the last moves go round and round, in an infinite.
    pub loop_length: usize,
    /// Its file's name, and its text.
    pub scenario_name: PathBuf,
    pub scenario: String,
}

struct Attack {
    own: Move,
    gap: f64,
    rise: u32,
    /// Whether it reaches a victim that stands.
    may_start: bool,
}

/// A line whose last move has landed.
struct Link {
    line: Line,
    aftermath: Aftermath,
}

struct Search<'a> {
    lab: &'a Lab,
    attacks: Vec<Attack>,
    terms: Terms,
}

/// For each starter and place an infinite, or else its best combo. Infinites come first, then by damage.
/// The scenarios are written for `folder`.
pub fn find(lab: &Lab, folder: &Path) -> Vec<Combo> {
    let moves = lab.moves();
    let rows: Vec<_> = moves.par_iter().map(|own| framedata::measure(lab, &Start::Entered(own), &[])).collect();
    let (mut attacks, mut known) = (Vec::new(), Vec::new());
    for (own, row) in moves.into_iter().zip(rows) {
        let Some(row) =
            row.filter(|row| row.figures.startup.is_some() && !known.contains(&(row.state, row.figures.clone())))
        else {
            continue;
        };
        let staging = row.staging.filter(|staging| staging.dummy == Dummy::Stand && staging.provocation.is_none());
        let (gap, rise) = staging.as_ref().map_or((0.0, 0), |staging| (staging.gap, staging.rise));
        attacks.push(Attack { own, gap, rise, may_start: staging.is_some() });
        known.push((row.state, row.figures));
    }
    let search =
        Search { lab, attacks, terms: Terms { skip_intro: false, life: [None, Some(VICTIM_LIFE)], ..lab.terms() } };
    let starters = (0..search.attacks.len()).filter(|&index| search.attacks[index].may_start);
    let roots: Vec<_> = starters.flat_map(|index| [(index, Spot::Middle), (index, Spot::OpponentsCorner)]).collect();
    let places = [Spot::Middle, Spot::OpponentsCorner].map(|spot| search.walk_up(spot));
    let found = roots.par_iter().filter_map(|&(starter, spot)| {
        let corner = spot == Spot::OpponentsCorner;
        search.best_from(&places[usize::from(corner)], starter).map(|(link, loop_length)| (link, loop_length, corner))
    });
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|(link, loop_length, _)| (*loop_length == 0, link.aftermath.life));
    found
        .iter()
        .zip(1..)
        .map(|((link, loop_length, corner), number)| search.combo(link, *loop_length, *corner, number, folder))
        .collect()
}

impl Search<'_> {
    /// From the first tick of the match, by keys alone, so that M.U.G.E.N can play it too.
    fn walk_up(&self, spot: Spot) -> Line {
        let (mut line, mut observer) = (Line::new(self.lab.start(&Drill::new(self.terms))), Observer::default());
        let control =
            self.lab.start(&Drill::new(Terms { skip_intro: true, ..self.terms })).world.time as u32 + self.lab.lead_in;
        (0..control).for_each(|tick| _ = line.step(intro_inputs(tick)[0].keys, &mut observer));
        let places = |line: &Line| [0, 1].map(|index| line.fight.world.actors[index].position.x);
        let (mut still, start) = (0, places(&line));
        for _ in 0..LONGEST_WALK {
            let before = places(&line);
            line.step(Keys::RIGHT, &mut observer);
            let now = places(&line);
            still =
                if now[1] > start[1] && (spot == Spot::Middle || now[1] - before[1] < 0.01) { still + 1 } else { 0 };
            if still > 2 {
                break;
            }
        }
        (0..PAUSE).for_each(|_| _ = line.step(Keys::empty(), &mut observer));
        line
    }

    /// An infinite with the length of its loop, or else the best combo of two moves or more.
    fn best_from(&self, place: &Line, starter: usize) -> Option<(Link, usize)> {
        let (mut best, mut infinite, mut tried) = (None::<Link>, None, HashSet::new());
        let mut beam = Vec::from_iter(self.start(place, starter));
        for _ in 1..MOST_MOVES {
            let mut links: Vec<_> = beam.iter().flat_map(|link| self.continuations(link)).collect();
            for link in &links {
                for length in 1..=LONGEST_LOOP.min(link.line.moves.len()) {
                    let cycle = &link.line.moves[link.line.moves.len() - length..];
                    if infinite.is_none() && tried.insert(cycle.to_vec()) {
                        infinite = self.go_round(link, cycle).map(|link| (link, length));
                    }
                }
            }
            if let Some(strongest) = links.iter().min_by_key(|link| link.aftermath.life)
                && best.as_ref().is_none_or(|best| strongest.aftermath.life < best.aftermath.life)
            {
                best = strongest
                    .line
                    .aftermath(0, false)
                    .map(|aftermath| Link { line: strongest.line.clone(), aftermath });
            }
            beam = promising(&mut links);
            if infinite.is_some() {
                break;
            }
        }
        infinite.or(best.map(|link| (link, 0)))
    }

    fn start(&self, place: &Line, starter: usize) -> Option<Link> {
        let (mut line, mut observer, attack) = (place.clone(), Observer::default(), &self.attacks[starter]);
        let gap = |line: &Line| line.fight.world.actors[0].body_offset(&line.fight.world.actors[1]).x;
        if attack.gap > 0.0 {
            while gap(&line) < attack.gap && line.keys.len() < place.keys.len() + LONGEST_WALK {
                line.step(Keys::LEFT, &mut observer);
            }
            (0..PAUSE).for_each(|_| _ = line.step(Keys::empty(), &mut observer));
        }
        let line = line.enter(starter, &attack.own, attack.rise)?;
        Some(Link { aftermath: line.aftermath(0, false)?, line })
    }

    /// Each move that can follow, at its best timing.
    fn continuations(&self, link: &Link) -> Vec<Link> {
        let Some(aftermath) = link.line.aftermath(link.hits_before(), true) else { return Vec::new() };
        (0..self.attacks.len())
            .filter_map(|index| self.links(&aftermath, index).take(2).min_by_key(|link| link.aftermath.life))
            .collect()
    }

    /// The move must add to what would have landed without it.
    fn links(&self, aftermath: &Aftermath, index: usize) -> impl Iterator<Item = Link> {
        let own = &self.attacks[index].own;
        aftermath.timings(own).into_iter().filter_map(move |timing| {
            let line = aftermath.follow_with(index, own, timing)?;
            let after = line.aftermath(line.hits, false)?;
            let adds = after.hits > aftermath.hits || after.life < aftermath.life;
            adds.then_some(Link { line, aftermath: after })
        })
    }

    /// It is no infinite if it spends power that it does not earn.
    fn go_round(&self, link: &Link, cycle: &[usize]) -> Option<Link> {
        let (mut link, mut powers) = (Link { line: link.line.clone(), aftermath: Aftermath::default() }, Vec::new());
        for &index in cycle.iter().cycle().take(cycle.len() * ROUNDS_OF_A_LOOP) {
            powers.push(link.line.fight.world.power[0]);
            let aftermath = link.line.aftermath(link.hits_before(), true)?;
            link = self.links(&aftermath, index).next()?;
        }
        (powers[powers.len() - cycle.len()] >= powers[cycle.len() * (ROUNDS_OF_A_LOOP / 2)]).then_some(link)
    }

    fn combo(
        &self,
        Link { line, aftermath }: &Link,
        loop_length: usize,
        corner: bool,
        number: u32,
        folder: &Path,
    ) -> Combo {
        let shown = &line.moves[..line.moves.len() - loop_length * ROUNDS_OF_A_LOOP];
        let moves = || shown.iter().map(|&index| &self.attacks[index].own);
        let (starter, place) = (self.attacks[shown[0]].own.title(), if corner { "corner" } else { "mid-screen" });
        let mut combo = Combo {
            moves: moves().map(Move::title).collect(),
            commands: moves().map(|own| own.technique.to_string()).collect(),
            corner,
            damage: VICTIM_LIFE - aftermath.life,
            hits: aftermath.hits,
            infinite: loop_length > 0,
            loop_length,
            scenario_name: format!("{number}-{}-{place}.toml", file_stem(&starter)).into(),
            starter,
            scenario: String::new(),
        };
        let mut drill = Drill { ticks: (line.keys.len() + aftermath.escape) as u32, ..Drill::new(self.terms) };
        drill.parts[0].keys.clone_from(&line.keys);
        combo.scenario = drill.scenario(&self.lab.setup, &combo.to_string(), &folder.join(&combo.scenario_name));
        let (first, last) = (line.first_hit + 1, drill.ticks - 2);
        combo.scenario += &format!(
            "\n[[expect]]\nactor = \"p2\"\nfrom = {}\nto = {last}\nnever = \"Ctrl\"\n",
            first.min(last as usize)
        );
        combo.scenario += &format!("\n[[expect]]\nactor = \"p2\"\nthat = \"Life = {}\"\n", aftermath.life);
        combo
    }
}

impl Link {
    /// Its last move may land with its last key, so that no more hits follow.
    fn hits_before(&self) -> u32 {
        self.line.hits.saturating_sub(1)
    }
}

/// The strongest, the strongest that keeps its power, and the one that leaves the attacker most time.
fn promising(links: &mut Vec<Link>) -> Vec<Link> {
    let strength = |link: &Link| (0, i64::from(link.aftermath.life));
    let thrift = |link: &Link| (-link.line.fight.world.power[0], i64::from(link.aftermath.life));
    let time = |Link { aftermath, .. }: &Link| {
        (0, aftermath.control.map_or(0, |control| control as i64 - aftermath.escape as i64))
    };
    let mut take = |measure: fn(&Link) -> (i32, i64)| {
        (0..links.len()).max_by_key(|&index| Reverse(measure(&links[index]))).map(|index| links.swap_remove(index))
    };
    [take(thrift), take(time), take(strength)].into_iter().flatten().collect()
}

impl fmt::Display for Combo {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (once, repeated) = self.moves.split_at(self.moves.len() - self.loop_length);
        let repeated = self.infinite.then(|| format!("({}) again and again", repeated.join(" > ")));
        let figures = if self.infinite {
            "INFINITE".into()
        } else {
            format!("{} damage in {}", self.damage, count(self.hits as usize, "hit"))
        };
        let place = if self.corner { "in the corner" } else { "mid-screen" };
        write!(
            formatter,
            "{figures}, {place}: {}",
            once.iter().chain(&repeated).cloned().collect::<Vec<_>>().join(" > ")
        )
    }
}
