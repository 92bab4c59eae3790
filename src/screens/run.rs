//! A mode being played: who has been chosen, who comes next, and what survival carries from round to round.

use std::path::PathBuf;

use super::plan::{Lineup, Pick, Plan, Team};
use super::props::Props;
use crate::fight::Fight;
use crate::fight::world::setup::Carried;
use crate::fight::world::slot::{Side, Slot};
use crate::format::motif::Mode;
use crate::format::problem::LoadError;
use crate::session::roster::Fighter;

/// The length of a run that the roster does not set. A small roster comes round again.
const BATTLES: std::ops::RangeInclusive<usize> = 4..=7;
/// Survival heals a member of a team of 1 to 4 that takes turns by so much of the usual.
const TURNS_HEALING: [f32; 4] = [1.0, 0.611, 0.377, 0.274];

pub struct Run {
    pub plan: Plan,
    pub is_demo: bool,
    pub lineup: Lineup,
    /// The matches won, or in survival the rounds.
    pub won: usize,
    /// The cards of an arcade run's rivals.
    ladder: Vec<usize>,
    pub survival: Survival,
}

#[derive(Default)]
pub struct Survival {
    pub rounds: i32,
    /// The members of a team that takes turns who are out.
    pub fallen: usize,
    /// For those on the stage.
    pub carried: Vec<Carried>,
    pub power: i32,
}

impl Run {
    pub fn new(plan: Plan) -> Self {
        let lineup = Lineup { teams: [Team::Single; 2], picks: Default::default(), stage: None };
        Self { plan, is_demo: false, lineup, won: 0, ladder: Vec::new(), survival: Survival::default() }
    }

    pub fn demo() -> Self {
        Self { is_demo: true, ..Self::new(Plan { mode: Mode::Watch, player: 0 }) }
    }

    /// An arcade run goes on where it stopped.
    pub fn line_up(&mut self, lineup: Lineup) {
        (self.lineup, self.survival) = (lineup, Survival::default());
        if !self.plan.is_arcade() {
            self.won = 0;
        }
    }

    pub fn is_complete(&self) -> bool {
        self.won >= self.ladder.len()
    }

    /// The winner of a challenge takes the run over, on its own side.
    pub fn hand_over(&mut self, side: Side, challenge: &Self) {
        self.lineup.teams[side.other()] = self.lineup.teams[self.plan.own_side().other()];
        self.plan.player = side.index();
        (self.lineup.teams[side], self.lineup.picks[side]) =
            (challenge.lineup.teams[side], challenge.lineup.picks[side].clone());
    }

    pub fn note(&mut self, fight: &Fight, winner: Option<Side>) {
        let (side, world) = (self.plan.own_side(), &fight.world);
        self.won += usize::from(winner == Some(side));
        if self.plan.is_survival() {
            let share = if let Team::Turns(size) = self.lineup.teams[side] { TURNS_HEALING[size - 1] } else { 1.0 };
            let carried = |slot: Slot| {
                let (life, carried) = (world.actors[slot].life, world.carried(slot));
                Carried { life: life + ((carried.life - life) as f32 * share) as i32, ..carried }
            };
            let fallen = self.survival.fallen + world.round.wins[side.other()] as usize;
            let carried = world.players(side).map(carried).collect();
            self.survival = Survival { rounds: world.round.number, fallen, carried, power: world.power[side] };
        }
    }

    /// Chooses whoever the players did not. One who cannot be loaded is stood in for by another.
    pub fn deal(&mut self, props: &mut Props) -> Result<(), LoadError> {
        if self.plan.is_arcade() && self.ladder.is_empty() {
            self.ladder = self.new_ladder(props);
        }
        for side in Side::BOTH.into_iter().filter(|&side| self.is_demo || self.plan.is_dealt(side)) {
            let leader = self.ladder.get(self.won).copied();
            let order = leader.and_then(|card| props.gallery.cards[card].fighter()).map(|fighter| fighter.order);
            let peers = props.any_cards(|own| order.map_or(own > 0, |order| own == order));
            let others = peers.iter().copied().filter(|&card| Some(card) != leader);
            let (size, rest) = (self.lineup.teams[side].size(), props.any_cards(|_| true));
            // Partners are of the leader's order, even if that means twins.
            let cards = leader.into_iter().chain(others).chain(peers.repeat(size)).chain(rest.repeat(size));
            self.lineup.picks[side].clear();
            for card in cards {
                if self.lineup.picks[side].len() < size {
                    let pick = self.pick_for_the_cpu(card, props);
                    self.lineup.picks[side].extend(pick);
                }
            }
            if self.lineup.picks[side].len() < size {
                return Err(LoadError::in_file(
                    props.game.select.as_ref().map_or("chars".into(), ToString::to_string),
                    "has no character that loads",
                ));
            }
        }
        Ok(())
    }

    fn pick_for_the_cpu(&self, card: usize, props: &mut Props) -> Option<Pick> {
        if props.gallery.cards[card].error.is_some() || props.gallery.is_empty(card) {
            return None;
        }
        let Some(likeness) = props.gallery.load(card) else {
            props
                .problems
                .extend(props.gallery.cards[card].error.clone().map(|error| error.into_warning("unusable-file")));
            return None;
        };
        let wanted = props.game.config.has_random_palettes.then(|| props.shuffled(likeness.palettes())[0]);
        Some(Pick::new(card, likeness, wanted, self.lineup.picks.iter().flatten()))
    }

    fn new_ladder(&self, props: &mut Props) -> Vec<usize> {
        let (all, roster, gallery) = (props.any_cards(|order| order > 0), &props.roster, &props.gallery);
        let counts = if self.plan.mode == Mode::Arcade { &roster.arcade_matches } else { &roster.team_matches };
        let order_of = |card: usize| gallery.cards[card].fighter().map(|fighter| fighter.order);
        let present = |order: Option<i32>| {
            all.iter()
                .copied()
                .filter(move |&card| order.is_none_or(|order| order_of(card) == Some(order)) && !gallery.is_empty(card))
        };
        let mut ladder: Vec<_> =
            (1..=30).zip(counts).flat_map(|(order, &count)| present(Some(order)).take(count as usize)).collect();
        if ladder.is_empty() {
            let some: Vec<_> = present(None).take(*BATTLES.end()).collect();
            ladder = some.iter().copied().cycle().take(some.len().max(*BATTLES.start())).collect();
            ladder.sort_by_key(|&card| order_of(card));
        }
        ladder
    }

    /// The leader of the other side in arcade, who brings a stage and music.
    pub fn rival<'a>(&self, props: &'a Props) -> Option<&'a Fighter> {
        let pick = self.lineup.picks[self.plan.own_side().other()].first().filter(|_| self.plan.is_arcade())?;
        props.gallery.cards[pick.card].fighter()
    }

    /// The stages to try, in order: the chosen one or the rival's own, and then any.
    pub fn stages(&self, props: &mut Props) -> Vec<PathBuf> {
        let home = self.rival(props).and_then(|rival| rival.stage.clone());
        let any = props.shuffled(props.roster.stages.clone());
        home.or(self.lineup.stage.clone()).into_iter().chain(any).collect()
    }
}
