//! Looks for drills on which two versions part: first each move in each usual way, and then at random.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::changes::Unit;
use super::duel::{Duel, Outcome, Parting};
use super::inventor::{Inventor, Lead};
use super::words;
use crate::authoring::framedata::{self, Staging, Start};
use crate::authoring::lab::Spot;
use crate::authoring::lab::drill::{Drill, Terms};
use crate::authoring::lab::moves::Move;
use crate::authoring::lab::technique::{Approach, Technique, USUAL_RISE};
use crate::format::cmd::Keys;
use crate::session::direction::Dummy;

/// How many random drills are played side by side. It is fixed, so that the result does not depend on the cores.
const BATCH: usize = 32;
/// A line that ran within this many ticks of a difference is the likelier cause.
const RECENT: u32 = 90;
const MOST_LEADS: usize = 64;
/// The longest that the last step of a changed command is held back.
const LONGEST_DELAY: u32 = 60;
const IDLE_TICKS: u32 = 400;

/// A difference that was played.
pub struct Find {
    pub title: String,
    /// In the terms of frame data, if they show it.
    pub words: Vec<String>,
    pub sites: Vec<usize>,
    pub drill: Drill,
    pub parting: Parting,
}

pub struct Search<'a> {
    duel: &'a Duel,
    moves: &'a [Move],
    inventor: Inventor<'a>,
    pub finds: Vec<Find>,
    /// By site. They count only if nothing that a player feels is found for it.
    inner_finds: BTreeMap<Option<usize>, Find>,
    /// By site: whether a find has it, whether it has run, and in how many drills that played alike.
    is_blamed: Vec<bool>,
    pub has_run: Vec<bool>,
    alibis: Vec<u32>,
    visited: HashSet<i32>,
    /// The moves that ran each site, or entered its state.
    suspects: Vec<(usize, Technique)>,
    pub drills: usize,
    pub ticks: u64,
}

impl<'a> Search<'a> {
    pub fn new(duel: &'a Duel, moves: &'a [Move]) -> Self {
        let count = duel.sites.len();
        Self {
            duel,
            moves,
            inventor: Inventor::new(&duel.labs, moves, &duel.sites),
            finds: Vec::new(),
            inner_finds: BTreeMap::new(),
            is_blamed: vec![false; count],
            has_run: duel.sites.iter().map(|site| matches!(site.unit, Unit::Section(_))).collect(),
            alibis: vec![0; count],
            visited: HashSet::new(),
            suspects: Vec::new(),
            drills: 0,
            ticks: 0,
        }
    }

    /// Random drills stop at `budget` ticks, or once every change is accounted for. `known` are each version's moves.
    pub fn run(&mut self, known: &[Vec<Move>; 2], budget: u64) {
        let lab = &self.duel.labs[1];
        let idle = Drill { ticks: IDLE_TICKS, ..Drill::new(Terms { skip_intro: false, ..lab.terms() }) };
        let idle_outcome = self.duel.play(&idle, true);
        self.try_moves(&idle_outcome, known);
        self.judge(idle, idle_outcome);
        self.try_all(self.usual_drills());
        let budget = self.ticks + budget;
        while self.ticks < budget && (self.finds.is_empty() || self.is_blamed.contains(&false)) {
            let open = self.suspects.iter().filter(|(site, _)| !self.is_blamed[*site]);
            self.inventor.suspects = open.map(|(_, technique)| technique.clone()).collect();
            let drills = (0..BATCH).map(|_| self.inventor.invent()).collect();
            self.try_all(drills);
        }
        let inner = std::mem::take(&mut self.inner_finds).into_iter();
        let has_finds = !self.finds.is_empty();
        self.finds.extend(
            inner.filter(|(site, _)| site.map_or(!has_finds, |site| !self.is_blamed[site])).map(|(_, find)| find),
        );
    }

    fn try_all(&mut self, drills: Vec<Drill>) {
        let outcomes: Vec<_> = drills.par_iter().map(|drill| self.duel.play(drill, false)).collect();
        drills.into_iter().zip(outcomes).for_each(|(drill, outcome)| self.judge(drill, outcome));
    }

    /// Each move on a hit, on guard, on a miss, in the air and in the corner. One that plays differently is measured.
    fn try_moves(&mut self, idle: &Outcome, known: &[Vec<Move>; 2]) {
        let (duel, moves) = (self.duel, self.moves);
        let try_move = |own: &Move| {
            let lab = &duel.labs[1];
            let rise = if own.technique.approach == Approach::Jump { 26 } else { USUAL_RISE };
            let dummies = [Dummy::Stand, Dummy::Guard, Dummy::CrouchGuard, Dummy::Crouch, Dummy::Jump];
            let stagings = dummies
                .map(|dummy| Staging { dummy, rise, ..Staging::at(own.gap) })
                .into_iter()
                .chain([Staging::at(200.0)]);
            let mut drills: Vec<_> = stagings.map(|staging| staging.drill(lab, Some(&own.technique)).0).collect();
            drills.push(lab.drill(&own.technique.quickly(), Spot::OpponentsCorner, own.gap));
            let played: Vec<_> = drills.into_iter().map(|drill| (duel.play(&drill, true), drill)).collect();
            let differs = played.iter().any(|(outcome, _)| outcome.parting.is_some());
            (if differs { compare_figures(duel, own, known) } else { Vec::new() }, played)
        };
        let (mut rest, results) = (Vec::new(), moves.par_iter().map(try_move).collect::<Vec<_>>());
        for (own, (words, played)) in moves.iter().zip(results) {
            let mut sites: Vec<_> =
                played.iter().flat_map(|(outcome, _)| self.sites_near(outcome)).map(|(site, _)| site).collect();
            sites.sort_unstable();
            sites.dedup();
            self.suspects.extend(sites.iter().map(|&site| (site, own.technique.clone())));
            let shown = played.iter().find_map(|(outcome, drill)| Some((outcome.parting.clone()?, drill.clone())));
            if let Some((parting, drill)) = shown.filter(|_| !words.is_empty()) {
                let ran = |site: &usize| {
                    played.iter().any(|(outcome, _)| outcome.parting.is_some() && outcome.touched.contains_key(site))
                };
                sites.retain(|site| ran(site) && !idle.touched.contains_key(site));
                sites.extend(self.blame(&parting).filter(|_| sites.is_empty()));
                let title = own.title();
                if self.finds.iter().all(|known| (&known.title, &known.words) != (&title, &words)) {
                    self.add(Find { title, words, sites, drill, parting });
                }
            }
            rest.extend(played);
        }
        // Those that played alike come first, for their alibis.
        rest.sort_by_key(|(outcome, _)| outcome.parting.is_some());
        rest.into_iter().for_each(|(outcome, drill)| self.judge(drill, outcome));
    }

    /// Walking and jumping, being attacked by each move, and each changed command at every pace.
    fn usual_drills(&self) -> Vec<Drill> {
        let (lab, mut drills) = (&self.duel.labs[1], Vec::new());
        for keys in [Keys::RIGHT, Keys::LEFT, Keys::DOWN, Keys::UP, Keys::UP | Keys::RIGHT, Keys::UP | Keys::LEFT] {
            let mut drill = lab.facing_off(Spot::Middle, 150.0);
            drill.parts[0].press(lab.lead_in, [keys; 70]);
            drills.push(drill);
        }
        for (own, dummy) in self.moves.iter().flat_map(|own| [(own, Dummy::Stand), (own, Dummy::Guard)]) {
            let mut drill = lab.facing_off(Spot::Middle, own.gap);
            drill.parts[0].dummy = dummy;
            drill.parts[1].press(lab.lead_in, own.technique.quickly().facing(-1.0));
            drills.push(drill);
        }
        let is_command = |site: usize| matches!(self.duel.sites[site].unit, Unit::Command(_)) && !self.is_blamed[site];
        for (_, technique) in self.suspects.iter().filter(|(site, _)| is_command(*site)).take(MOST_LEADS) {
            drills.extend(
                (1..=LONGEST_DELAY).map(|delay| lab.drill(&technique.perform(USUAL_RISE, delay), Spot::Middle, 0.0)),
            );
        }
        drills
    }

    /// The sites that ran or whose state did, each with the first tick of that.
    fn sites_near(&self, outcome: &Outcome) -> Vec<(usize, u32)> {
        let entered = |unit: &Unit| if let Unit::State(number) = unit { outcome.visited.get(number) } else { None };
        let sites = self.duel.sites.iter().enumerate();
        sites.filter_map(|(index, site)| Some((index, *outcome.touched.get(&index).or(entered(&site.unit))?))).collect()
    }

    fn judge(&mut self, drill: Drill, outcome: Outcome) {
        (self.drills, self.ticks) = (self.drills + 1, self.ticks + u64::from(outcome.ticks));
        for &site in outcome.touched.keys() {
            self.has_run[site] = true;
            self.alibis[site] += u32::from(outcome.parting.is_none());
        }
        self.keep_leads(&drill, &outcome);
        let is_felt = outcome.parting.is_some();
        let Some(parting) = outcome.parting.or(outcome.inner_parting) else { return };
        let site = self.blame(&parting);
        if site.map_or(self.finds.is_empty(), |site| !self.is_blamed[site]) {
            let find =
                Find { title: self.title(site), words: Vec::new(), sites: site.into_iter().collect(), drill, parting };
            if is_felt {
                self.add(find);
            } else {
                self.inner_finds.entry(site).or_insert(find);
            }
        }
    }

    fn keep_leads(&mut self, drill: &Drill, outcome: &Outcome) {
        let firsts = outcome.visited.iter().filter(|(state, _)| self.visited.insert(**state));
        self.inventor
            .new_leads
            .extend(firsts.map(|(_, &tick)| tick).max().map(|tick| Lead { drill: drill.clone(), tick }));
        let has_run_here = |site: &usize| outcome.touched.contains_key(site) || !self.has_run[*site];
        let open =
            self.sites_near(outcome).into_iter().filter(|(site, _)| !self.is_blamed[*site] && has_run_here(site));
        if let Some((_, tick)) = open.min_by_key(|&(site, _)| self.alibis[site]) {
            let (lead, leads) = (Lead { drill: drill.clone(), tick }, &mut self.inventor.close_leads);
            match leads.len() {
                ..MOST_LEADS => leads.push(lead),
                // Long drills are dear, so they are kept only until there are shorter ones.
                _ if tick <= leads[self.drills % MOST_LEADS].tick + RECENT => leads[self.drills % MOST_LEADS] = lead,
                _ => {}
            }
        }
    }

    fn add(&mut self, find: Find) {
        find.sites.iter().for_each(|&site| self.is_blamed[site] = true);
        self.finds.push(find);
    }

    /// A known cause that has just run explains it. Otherwise it is what ran lately, and seldom without effect.
    fn blame(&self, parting: &Parting) -> Option<usize> {
        let age = |site: usize| parting.touched.get(&site).map(|tick| parting.tick - tick);
        let is_constant = |site: usize| matches!(self.duel.sites[site].unit, Unit::Section(_));
        let candidates = (0..self.duel.sites.len()).filter(|&site| age(site).is_some() || is_constant(site));
        candidates.max_by_key(|&site| {
            let is_recent = age(site).is_some_and(|age| age <= RECENT);
            (is_recent, self.is_blamed[site], !is_constant(site), Reverse(self.alibis[site]), Reverse(age(site)))
        })
    }

    fn title(&self, site: Option<usize>) -> String {
        let Some((index, site)) = site.map(|index| (index, &self.duel.sites[index])) else {
            return "The character".into();
        };
        let suspects: Vec<_> = self.suspects.iter().filter(|(own, _)| *own == index).collect();
        let is_meant = |own: &&Move| {
            site.unit == Unit::State(own.state) || matches!(suspects[..], [(_, only)] if *only == own.technique)
        };
        self.moves.iter().find(is_meant).map_or_else(|| site.title(), Move::title)
    }
}

fn compare_figures(duel: &Duel, own: &Move, known: &[Vec<Move>; 2]) -> Vec<String> {
    let versions = duel.labs.each_ref().map(|lab| lab.move_by(&own.technique, own.gap));
    let [old, new] = versions.each_ref().map(|own| own.as_ref().map_or("nothing".into(), Move::title));
    if versions[0].as_ref().map(|own| own.state) != versions[1].as_ref().map(|own| own.state) && old != new {
        return vec![format!("`{}` gave {old}, now {new}", own.technique)];
    }
    let figures = [0, 1].map(|version| {
        let (lab, own) = (&duel.labs[version], versions[version].as_ref()?);
        Some(framedata::measure(lab, &Start::Entered(own), &known[version])?.figures)
    });
    words::of_figures(figures.map(Option::unwrap_or_default).each_ref())
}
