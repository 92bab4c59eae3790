//! The select screen: for each side a team mode and its members, and then a stage. `view.rs` draws it.

mod grid;
mod stage_menu;
mod team_menu;
mod view;

use self::grid::Grid;
use self::stage_menu::StageMenu;
use self::team_menu::TeamMenu;
use super::curtain::Exit;
use super::flow::Choice;
use super::keys::{Key, Press, cycled};
use super::motif::{Motif, Page};
use super::plan::{Lineup, Pick, Plan};
use super::props::Props;
use crate::fight::world::slot::Side;
use crate::format::motif;
use crate::format::problem::LoadError;

/// How long the last choice stays before the fade, if it is a character. Any other stays for one frame.
const CHOSEN_TICKS: i32 = 5;
/// In cells. A cursor halves its distance on each frame, until it is this near.
const ARRIVED: f32 = 1.0 / 30.0;
/// How many broken characters a choice at random passes over before it gives up.
const RANDOM_TRIES: usize = 32;

pub struct Select {
    plan: Plan,
    pub grid: Grid,
    benches: [Bench; 2],
    /// The frame on which each player's cursor first showed, when its animation began.
    cursor_births: [Option<i32>; 2],
    stage_menu: StageMenu,
}

/// One side's choices.
struct Bench {
    team_menu: TeamMenu,
    /// A cell of the page.
    cursor: usize,
    /// The row and the column at which the cursor is drawn, as it glides there.
    drawn_at: Option<[f32; 2]>,

    picks: Vec<Chosen>,
    /// A character whose palette is being chosen.
    fitting: Option<Chosen>,
    /// On a random cell, the card that shows and the one that is to.
    roulette: [Option<usize>; 2],
}

struct Chosen {
    pick: Pick,
    /// The card under the cursor, which may be a random one.
    from: usize,
    player: usize,
    frame: i32,
}

impl Select {
    /// The cursors stay where they were on the visit `before`.
    pub fn new(plan: Plan, before: Option<Self>, layout: &motif::Select, props: &mut Props) -> Self {
        props.gallery.forget();
        let grid = Grid::new(layout, before.as_ref().map_or(0, |before| before.grid.page), props);
        let bench = |side: Side| Bench {
            team_menu: TeamMenu::new(plan, side),
            cursor: before
                .as_ref()
                .map_or(grid.cell_at(layout.sides[side].start_cell), |before| before.benches[side].cursor),
            drawn_at: None,

            picks: Vec::new(),
            fitting: None,
            roulette: [None; 2],
        };
        Self { plan, benches: Side::BOTH.map(bench), cursor_births: [None; 2], grid, stage_menu: StageMenu::new(plan) }
    }

    fn is_complete(&self, side: Side) -> bool {
        let Bench { team_menu, picks, .. } = &self.benches[side];
        !team_menu.is_open && (self.plan.is_dealt(side) || picks.len() == team_menu.team().size())
    }

    /// Someone who chooses for both sides does their own first.
    fn is_choosing(&self, side: Side) -> bool {
        let own = self.plan.own_side();
        !self.is_complete(side) && (side == own || self.plan.is_duel() || self.is_complete(own))
    }

    /// The player whose keys choose for a side.
    fn chooser(&self, side: Side) -> usize {
        match side {
            _ if self.plan.is_duel() => side.index(),
            Side::Left if self.plan.is_coop() => self.benches[side].picks.len(),
            _ if self.plan.is_coop() => 0,
            _ => self.plan.player,
        }
    }

    fn has_cursor(&self, side: Side) -> bool {
        self.is_choosing(side) && !self.benches[side].team_menu.is_open
    }

    /// It is hidden on the frame of a choice.
    fn shows_cursor(&self, side: Side, age: i32) -> bool {
        self.has_cursor(side) && self.benches[side].picks.last().is_none_or(|chosen| chosen.frame != age)
    }

    pub fn waits_for(&self, player: usize) -> bool {
        Side::BOTH.into_iter().any(|side| self.is_choosing(side) && self.chooser(side) == player)
    }

    pub fn has_any_cursor(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.has_cursor(side))
    }

    fn hovered(&self, side: Side) -> Option<usize> {
        self.grid.card(self.benches[side].cursor).filter(|_| self.has_cursor(side))
    }

    /// In a duel it opens once one player has finished.
    fn shows_stage_menu(&self) -> bool {
        let complete = Side::BOTH.map(|side| self.is_complete(side));
        !self.plan.is_arcade() && (complete == [true; 2] || self.plan.is_duel() && complete.contains(&true))
    }

    /// Why a character under a cursor cannot be chosen.
    pub fn complaint<'a>(&self, props: &'a Props) -> Option<&'a LoadError> {
        Side::BOTH.into_iter().find_map(|side| props.gallery.cards[self.hovered(side)?].error.as_ref())
    }

    pub fn search(&mut self, text: &str, props: &Props) {
        let under = |bench: &Bench| self.grid.card(bench.cursor).or(self.grid.card(0));
        let cards = self.benches.each_ref().map(under);
        self.grid.search(text, props);
        // The side that is choosing comes last, so that the page is its own.
        let sides = if self.has_cursor(Side::Left) { [Side::Right, Side::Left] } else { Side::BOTH };
        for side in sides {
            self.benches[side].cursor =
                cards[side].filter(|_| text.is_empty()).map_or(0, |card| self.grid.turn_to(card));
        }
    }

    pub fn animate(&mut self, age: i32, page: &Page<motif::Select>, props: &mut Props) {
        let mut wanted = Vec::new();
        for side in Side::BOTH {
            if self.has_cursor(side) {
                self.cursor_births[self.chooser(side)].get_or_insert(age);
            }
            let bench = &mut self.benches[side];

            let place = self.grid.place_of(bench.cursor).map(|line| line as f32);
            bench.drawn_at = Some(bench.drawn_at.map_or(place, |own| {
                [0, 1].map(|axis| {
                    if (own[axis] - place[axis]).abs() < ARRIVED {
                        place[axis]
                    } else {
                        own[axis].midpoint(place[axis])
                    }
                })
            }));
            match self.hovered(side) {
                Some(card) if props.gallery.cards[card].is_random() => {
                    self.spin(side, age, page, props);
                    wanted.extend(self.benches[side].roulette.into_iter().flatten());
                }
                card => {
                    self.benches[side].roulette = [None; 2];
                    wanted.extend(card);
                }
            }
        }
        props.gallery.tick(&wanted, self.grid.shown());
        for [shown, next] in self.benches.iter_mut().map(|bench| &mut bench.roulette) {
            *shown = next.filter(|&card| props.gallery.likeness(card).is_some()).or(*shown);
        }
        if self.shows_stage_menu() {
            self.stage_menu.animate(page.layout.stage_preview.is_some(), props);
        }
    }

    /// Another portrait is asked for only when the last has come, so that a slow disk slows nothing else.
    fn spin(&mut self, side: Side, age: i32, page: &Page<motif::Select>, props: &mut Props) {
        let [shown, next] = &mut self.benches[side].roulette;
        let has_failed =
            next.is_none_or(|card| props.gallery.cards[card].error.is_some() || props.gallery.is_empty(card));
        if has_failed || shown == next && age % page.layout.random_ticks == 0 {
            let cards = props.any_cards(|_| true);
            *next = cards.into_iter().take(RANDOM_TRIES).find(|&card| !props.gallery.is_empty(card));
            props.play(&page.look, page.layout.sides[side].random_sound.filter(|_| !has_failed));
        }
    }

    pub fn tick(&mut self, press: Option<Press>, age: i32, motif: &Motif, props: &mut Props) -> Option<Exit> {
        let (Press { key, player }, page) = (press?, &motif.select);
        if key == Key::Escape {
            props.play(&page.look, page.layout.cancel_sound);
            return (!motif.has_simple_keys || !self.undo(player)).then(|| Exit::now(Choice::ToTitle));
        }
        let mut delay = 1;
        match Side::BOTH.into_iter().find(|&side| self.is_choosing(side) && self.chooser(side) == player) {
            Some(side) if self.has_cursor(side) => {
                let before = self.benches[side].picks.len();
                self.choose_member(side, key, age, page, props);
                if self.grid.is_searched && self.benches[side].picks.len() > before {
                    self.search("", props);
                }
                delay = CHOSEN_TICKS;
            }
            Some(side) => {
                let sound = self.benches[side].team_menu.act(key, side, &page.layout);
                props.play(&page.look, sound);
            }
            None if self.shows_stage_menu() => {
                let sound = self.stage_menu.act(key, &page.layout, props);
                props.play(&page.look, sound);
            }
            None => {}
        }
        let is_complete = self.is_complete(Side::Left) && self.is_complete(Side::Right) && !self.stage_menu.is_open;
        is_complete.then(|| Exit { delay, ..Exit::now(Choice::Lineup(self.lineup(props).into())) })
    }

    fn lineup(&self, props: &Props) -> Lineup {
        Lineup {
            teams: self.benches.each_ref().map(|bench| bench.team_menu.team()),
            picks: self.benches.each_ref().map(|bench| bench.picks.iter().map(|chosen| chosen.pick.clone()).collect()),
            stage: self.stage_menu.chosen(props).cloned(),
        }
    }

    /// Takes back a player's last step. Says whether there was one.
    fn undo(&mut self, player: usize) -> bool {
        let own = self.plan.own_side();
        let sides = if self.plan.is_duel() { [Side::BOTH[player]; 2] } else { [own.other(), own] };
        self.stage_menu = StageMenu::new(self.plan);
        sides.into_iter().any(|side| {
            let bench = &mut self.benches[side];
            bench.fitting.take().is_some() || bench.picks.pop().is_some() || bench.team_menu.reopen()
        })
    }

    fn choose_member(&mut self, side: Side, key: Key, age: i32, page: &Page<motif::Select>, props: &mut Props) {
        let (layout, bench) = (&page.layout.sides[side], &mut self.benches[side]);
        let sound = match (key, &mut bench.fitting) {
            (Key::Direction([_, step]), Some(Chosen { pick, .. })) => {
                let palettes = pick.likeness.palettes();
                let index = palettes.iter().position(|&own| own == pick.palette).unwrap_or(0);
                pick.palette = palettes[cycled(index, step, palettes.len())];
                layout.move_sound
            }
            (Key::Direction(step), None) => {
                let moved = self.grid.moved(bench.cursor, step, &page.layout, props);
                bench.cursor = moved.unwrap_or(bench.cursor);
                moved.and(layout.move_sound)
            }
            (Key::Button(_), fitting @ Some(_)) => {
                bench.picks.extend(fitting.take());
                layout.done_sound
            }
            (Key::Button(button), None) => {
                let has_menu = layout.palette_menu.is_some();
                let Some(chosen) = self.chosen(side, (!has_menu).then_some(button), age, props) else { return };
                let bench = &mut self.benches[side];
                if has_menu {
                    bench.fitting = Some(chosen);
                } else {
                    bench.picks.push(chosen);
                }
                layout.done_sound
            }
            _ => None,
        };
        props.play(&page.look, sound);
    }

    fn chosen(&self, side: Side, button: Option<usize>, frame: i32, props: &mut Props) -> Option<Chosen> {
        let from = self.hovered(side)?;
        let cards = if props.gallery.cards[from].is_random() { props.any_cards(|_| true) } else { vec![from] };
        let present: Vec<_> =
            cards.into_iter().filter(|&card| !props.gallery.is_empty(card)).take(RANDOM_TRIES).collect();
        let mut cards = self.benches[side].roulette[0].into_iter().chain(present);
        let (card, likeness) = cards.find_map(|card| Some((card, props.gallery.load(card)?)))?;
        let wanted = button.map(|button| likeness.character.info.palette_keys[button]);
        let others = self.benches.iter().flat_map(|bench| bench.picks.iter().chain(&bench.fitting));
        Some(Chosen {
            pick: Pick::new(card, likeness, wanted, others.map(|chosen| &chosen.pick)),
            from,
            player: self.chooser(side),
            frame,
        })
    }
}
