//! Follows a match and draws it.

mod cast;
mod figure;
mod frame;
mod trail;
mod wardrobe;

use std::collections::VecDeque;

use self::cast::Cast;
use self::figure::{Caster, Depth, Figure};
use self::frame::Frame;
pub use self::frame::Projection;
use self::trail::History;
pub(super) use self::wardrobe::Wardrobe;
use super::canvas::Canvas;
use super::easel::Kit;
use super::lifebar::{Lifebar, Motion};
use super::stage::Scenery;
use crate::fight::Fight;
use crate::fight::actor::animation::Source;
use crate::fight::round::Phase;
use crate::fight::show::look::Trail;
use crate::fight::world::setup::Setup;
use crate::format::image::Sprite;
use crate::format::problem::{LoadError, Problem};
use crate::script::character::GAME_WIDTH;
use crate::script::words::Assertion;

/// The pictures of one match. Call `follow` after every tick, and `draw` whenever a frame is wanted.
#[derive(Debug)]
pub struct Renderer {
    cast: Cast,
    scenery: Scenery,
    lifebar: Lifebar,
    /// What could not be loaded, and is left out.
    pub problems: Vec<Problem>,
    pub shows_lifebar: bool,
    /// Whether `xangle` and `yangle` apply, which in M.U.G.E.N's software renderer they do not.
    pub tilts_explods: bool,
    /// How far the match can go back without its afterimages and bars starting afresh.
    pub remembered_ticks: usize,

    /// The match's `Show::ticks` when it was last followed.
    followed: Option<i32>,
    histories: Vec<(Trailer, History)>,
    /// Of ticks in a row, up to that one.
    past: VecDeque<Recollection>,
    /// Of the frame being drawn, from back to front.
    figures: Vec<Figure>,
}

#[derive(Debug)]
struct Recollection {
    ticks: i32,
    histories: Vec<(Trailer, History)>,
    motion: Motion,
}

/// What leaves a trail, by its ID or its serial number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Trailer {
    Actor(i32),
    Projectile(i32),
}

impl Renderer {
    /// Reads the sprite files of the characters, the stage and the lifebar. No sprite is decoded yet.
    pub fn new(setup: &Setup) -> Result<Self, LoadError> {
        let (mut problems, common) = (Vec::new(), &setup.common);
        let cast = Cast::load(setup, &mut problems)?;
        let scenery = Scenery::load(&setup.stage.definition, &setup.stage.text, &mut problems)?;
        let lifebar = Lifebar::load(&common.definition, &common.text, &mut problems)?;
        Ok(Self {
            cast,
            scenery,
            lifebar,
            problems,
            shows_lifebar: true,
            tilts_explods: true,
            remembered_ticks: 0,
            past: VecDeque::new(),
            followed: None,
            histories: Vec::new(),
            figures: Vec::new(),
        })
    }

    /// Notes the tick that was just played, for afterimages and gliding bars. After a jump they start
    /// afresh; all else is drawn from the match alone.
    pub fn follow(&mut self, fight: &Fight) {
        let world = &fight.world;
        let previous = self.followed.replace(world.show.ticks);
        if previous == Some(world.show.ticks) {
            return;
        }
        self.cast.follow(fight);
        let is_next = previous == Some(world.show.ticks.wrapping_sub(1));
        if !is_next {
            let known = self.past.iter().rposition(|past| past.ticks == world.show.ticks);
            self.past.truncate(known.map_or(0, |index| index + 1));
            if let Some(past) = self.past.back() {
                (self.histories, self.lifebar.motion) = (past.histories.clone(), past.motion);
                return;
            }
        }
        let has_jumped = !is_next || world.round.is_starting();
        if has_jumped {
            self.histories.clear();
        }
        self.lifebar.follow(&self.cast.scoreboard(fight), has_jumped);
        self.record_trails(fight);
        if self.remembered_ticks > 0 {
            self.past.drain(..(self.past.len() + 1).saturating_sub(self.remembered_ticks));
            self.past.push_back(Recollection {
                ticks: world.show.ticks,
                histories: self.histories.clone(),
                motion: self.lifebar.motion,
            });
        }
    }

    /// Draws the match over the whole canvas, and says where its points landed.
    pub fn draw(&mut self, fight: &Fight, canvas: &mut Canvas) -> Projection {
        self.follow(fight);
        let ticks = fight.world.show.background_ticks(self.scenery.background.resets_each_round);
        // The stage stands still behind the continue screen (`screens/continue`).
        self.scenery.seek(if fight.world.round.phase == Phase::Bow { 0 } else { ticks });
        self.line_up(fight);

        let projection = Projection::new(fight, &self.scenery, canvas);
        canvas.in_bands(|canvas| Frame { renderer: self, fight, canvas, projection }.draw());
        projection
    }

    pub fn lifebar_kit(&self) -> &Kit {
        &self.lifebar.kit
    }

    pub fn portrait(&self, entrant: usize, number: [i32; 2]) -> Option<Sprite<'_>> {
        self.cast.wardrobe(Source::Entrant(entrant)).portrait(number)
    }

    fn caster<'a>(&self, fight: &'a Fight) -> Caster<'a> {
        Caster {
            fight,
            effect_scale: self.lifebar.layout.effect_scale * GAME_WIDTH as f32 / self.lifebar.kit.localcoord[0],
            tilts: self.tilts_explods,
        }
    }

    fn record_trails(&mut self, fight: &Fight) {
        let (world, caster) = (&fight.world, self.caster(fight));
        self.histories.retain(|(owner, history)| {
            !history.is_over()
                && match *owner {
                    Trailer::Actor(id) => world.find_id(id).is_some(),
                    Trailer::Projectile(serial) => world.projectiles.iter().any(|other| other.serial == serial),
                }
        });
        let mut record = |owner, trail: &Trail, is_held, figure: &dyn Fn() -> Option<Figure>| {
            let mut index = self.histories.iter().position(|(other, _)| *other == owner);
            if index.is_none() && trail.timer.is_running() {
                index = Some(self.histories.len());
                self.histories.push((owner, History::default()));
            }
            index.inspect(|&index| self.histories[index].1.record(trail, is_held, figure()));
        };

        for (slot, actor) in world.each().filter(|(_, actor)| !actor.paused) {
            let shift = actor.look.trail_position - actor.position + world.screen.shake_lag();
            record(Trailer::Actor(actor.id), &actor.look.trail, actor.in_hit_pause, &|| {
                caster.actor(slot, actor).map(|figure| Figure { origin: figure.origin + shift, ..figure })
            });
        }
        for projectile in world.projectiles.iter().filter(|projectile| !projectile.paused) {
            record(Trailer::Projectile(projectile.serial), &projectile.trail, false, &|| caster.projectile(projectile));
        }
    }

    /// Among equals a player covers a helper, which covers an explod, and a lower slot covers a higher; on top,
    /// the higher is in front (`picture/sprite-priority-explods`).
    fn line_up(&mut self, fight: &Fight) {
        let (world, caster) = (&fight.world, self.caster(fight));
        let visible = world.each().filter(|(_, actor)| !actor.this_tick.assertions.has(Assertion::Invisible));
        let actors = visible.filter_map(|(slot, actor)| caster.actor(slot, actor));
        let projectiles = world.projectiles.iter().filter_map(|projectile| caster.projectile(projectile));
        let mut explods: Vec<_> = world.explods.iter().chain(&world.sparks).collect();
        explods.sort_unstable_by_key(|explod| explod.slot);
        let explods = explods.into_iter().filter_map(|explod| caster.explod(explod));
        let afterimages = self.histories.iter().flat_map(|(_, history)| history.images());
        self.figures.clear();
        self.figures.extend(actors.chain(projectiles).chain(explods).chain(afterimages));
        self.figures.reverse();
        self.figures.sort_by_key(|figure| figure.depth);
        let on_top = self.figures.partition_point(|figure| figure.depth < Depth::OnTop);
        self.figures[on_top..].reverse();
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::content::game_folder::GameFolder;
    use crate::session::case::Case;

    #[test]
    fn a_rewound_match_is_drawn_as_it_was() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/cases/picture/stage-motion.toml");
        let case = Case::load(&path, &GameFolder::default()).unwrap();
        let (mut fight, mut renderer) = (Fight::new(case.setup.clone()), Renderer::new(&case.setup).unwrap());
        let mut frame = |fight: &Fight| {
            let mut canvas = Canvas::new(160, 120);
            renderer.draw(fight, &mut canvas);
            canvas.rgba().to_vec()
        };
        (0..60).for_each(|tick| fight.step(&case.inputs(tick), None));
        let (saved, first) = (fight.clone(), frame(&fight));
        (60..90).for_each(|tick| fight.step(&case.inputs(tick), None));
        assert!(frame(&fight) != first && frame(&saved) == first);
    }

    #[test]
    fn afterimages_outlive_a_rollback_only_within_what_is_remembered() {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/cases/picture/afterimage-colours.toml");
        let case = Case::load(&path, &GameFolder::default()).unwrap();
        for (remembered_ticks, outlives) in [(9, true), (8, false)] {
            let mut fight = Fight::new(case.setup.clone());
            let mut renderer = Renderer { remembered_ticks, ..Renderer::new(&case.setup).unwrap() };
            let images = |renderer: &Renderer| -> Vec<_> {
                renderer.histories.iter().flat_map(|(_, history)| history.images()).map(|image| image.origin).collect()
            };
            let step = |fight: &mut Fight, renderer: &mut Renderer| {
                fight.step(&Default::default(), None);
                renderer.follow(fight);
            };
            (0..300).find(|_| {
                step(&mut fight, &mut renderer);
                images(&renderer).len() >= 2
            });
            let (saved, before) = (fight.clone(), images(&renderer));
            (0..8).for_each(|_| step(&mut fight, &mut renderer));
            renderer.follow(&saved);
            assert_eq!(images(&renderer) == before, outlives);
        }
    }
}
