//! Stepping, saving and drawing a match.

use std::fmt;
use std::sync::Arc;

use super::view::{Actor, Event};
use crate::fight::event::Observer;
use crate::fight::round::Phase;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;
use crate::format::cmd::Keys;
use crate::format::problem::LoadError;
use crate::render::{Canvas, Renderer};
use crate::session::bout::Bout;
use crate::session::verdict::Verdict;

/// A match in progress, from [`Game::start`](crate::Game::start).
pub struct Match {
    bout: Bout,
    observer: Observer,
    /// Loaded by the first draw.
    renderer: Option<Renderer>,
}

/// A moment of a [`Match`], with its random generator and its CPU players' minds.
#[derive(Clone, Debug)]
pub struct Snapshot(Bout);

/// The snapshot was taken of another match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the snapshot was taken of another match")]
#[non_exhaustive]
pub struct ForeignSnapshot;

impl Match {
    pub(super) fn new(setup: Setup) -> Self {
        Self::of(Bout::new(setup))
    }

    fn of(bout: Bout) -> Self {
        Self { bout, observer: Observer::default(), renderer: None }
    }

    /// Plays one tick with these keys held by p1 and p2. A side that the CPU plays ignores its keys.
    /// Once the match is over it does nothing.
    pub fn step(&mut self, [p1, p2]: [Keys; 2]) {
        self.observer.events.clear();
        if !self.is_over() {
            let keys = [p1, p2, Keys::empty(), Keys::empty()].map(|keys| keys.intersection(Keys::all()).into());
            self.bout.step(keys, Some(&mut self.observer));
            self.bout.watch();
            self.renderer.iter_mut().for_each(|renderer| renderer.follow(&self.bout.fight));
        }
    }

    /// What happened on the last tick, in order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.observer.events.iter().filter_map(Event::of)
    }

    /// p1 and p2.
    pub fn players(&self) -> [Actor<'_>; 2] {
        [Slot::P1, Slot::P2].map(|slot| Actor::new(&self.bout.fight.world, slot))
    }

    /// The players and their helpers.
    pub fn actors(&self) -> impl Iterator<Item = Actor<'_>> {
        let world = &self.bout.fight.world;
        world.each().map(|(slot, _)| Actor::new(world, slot))
    }

    /// The ticks played so far.
    pub fn ticks(&self) -> u32 {
        self.bout.fight.world.time as u32
    }

    /// The round, from 1.
    pub fn round(&self) -> u32 {
        self.bout.fight.world.round.number as u32
    }

    /// Whether the intros are over and the round is not yet decided.
    pub fn is_fighting(&self) -> bool {
        self.bout.fight.world.round.phase == Phase::Fighting
    }

    /// Whether it has ended, by its last round or by a forfeit.
    pub fn is_over(&self) -> bool {
        self.bout.is_over()
    }

    /// How it ended, once it has.
    pub fn verdict(&self) -> Option<Verdict> {
        self.is_over().then(|| self.bout.verdict())
    }

    /// Saves this moment in a new snapshot.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.bout.clone())
    }

    /// Saves this moment over an old snapshot, whose memory it reuses.
    pub fn save(&self, snapshot: &mut Snapshot) {
        snapshot.0.copy_from(&self.bout);
    }

    /// Goes back, or forward, to a snapshot of this match or of a clone of it.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), ForeignSnapshot> {
        if !Arc::ptr_eq(&self.bout.fight.setup, &snapshot.0.fight.setup) {
            return Err(ForeignSnapshot);
        }
        self.bout.copy_from(&snapshot.0);
        self.observer.events.clear();
        Ok(())
    }

    /// Draws the match over the whole canvas. The first call reads the sprite files, and only that one can fail.
    pub fn draw(&mut self, canvas: &mut Canvas) -> Result<(), LoadError> {
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(Renderer::new(&self.bout.fight.setup)?),
        };
        renderer.draw(&self.bout.fight, canvas);
        Ok(())
    }
}

/// A clone shares the loaded content and plays on by itself, on any thread.
impl Clone for Match {
    fn clone(&self) -> Self {
        Self { observer: self.observer.clone(), ..Self::of(self.bout.clone()) }
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Match");
        fields.field("ticks", &self.ticks()).field("players", &self.players()).finish_non_exhaustive()
    }
}
