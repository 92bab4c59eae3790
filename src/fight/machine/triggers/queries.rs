//! The value of each trigger that `script::trigger` declares. Lengths are in the units of the state that asks.

use crate::fight::actor::animation::Source;
use crate::fight::actor::{Actor, Handle};
use crate::fight::objects::projectile::ProjectileOutcome;
use crate::fight::round::Ending;
use crate::fight::tick::Tick;
use crate::fight::world::slot::{Side, Slot};
use crate::fight::world::vector::{Vector, single};
use crate::script::character::GAME_WIDTH;
use crate::script::constants::Constant;
use crate::script::expression::Clause;
use crate::script::names::NameHash;
use crate::script::trigger::{Axis, Counter, Function, NameQuery, Query, VectorQuery};
use crate::script::value::Value;
use crate::script::words::{MoveType, StateType};

impl Tick<'_> {
    #[inline(never)]
    pub(super) fn query(&mut self, subject: Slot, query: Query) -> Value {
        match self.plain_integer(&self.world.actors[subject], query) {
            Some(number) => number.into(),
            None if query == Query::Random => self.world.random.below(1000).into(),
            None => self.any_query(subject, query),
        }
    }

    #[inline(never)]
    fn any_query(&mut self, subject: Slot, query: Query) -> Value {
        if query.measures_to_an_edge() && !self.only_looks {
            // `hit/corner-push-after-an-edge-trigger`.
            self.world.actors[subject].corners = self.screen_limits();
        }
        self.look_up(&self.world.actors[subject], query)
    }

    #[inline(always)]
    fn look_up(&self, actor: &Actor, query: Query) -> Value {
        let (setup, world) = (self.setup, &*self.world);
        let (subject, round, camera) = (actor.slot, &world.round, &world.camera);
        let length = |length: f64| Value::from(length / self.unit());
        let whole_length = |length: f64| Value::Int((length / self.unit()) as i32);
        let won = |side: Side| round.standing.filter(|result| result.winner == Some(side));
        let won_by = |side, ending| won(side).is_some_and(|result| result.ending == ending).into();
        let opponent = || actor.opponent.map(|slot| &world.actors[slot]);
        match query {
            Query::BackEdge => length(actor.left_and_right(camera.edges())[1]),
            Query::BackEdgeBodyDist => whole_length(self.edge_distances(actor)[1] - edge_width(actor, 1)),
            Query::BackEdgeDist => whole_length(self.edge_distances(actor)[1]),
            Query::BottomEdge => length(camera.top(setup) + camera.view(setup).y),
            Query::CameraZoom => camera.zoom.into(),
            Query::DrawGame => round.standing.is_some_and(|result| result.winner.is_none()).into(),
            Query::E => std::f32::consts::E.into(),
            Query::FrontEdge => length(actor.left_and_right(camera.edges())[0]),
            Query::FrontEdgeBodyDist => whole_length(self.edge_distances(actor)[0] - edge_width(actor, 0)),
            Query::FrontEdgeDist => whole_length(self.edge_distances(actor)[0]),
            Query::GameHeight => length(camera.view(setup).y),
            Query::GameWidth => length(camera.view(setup).x),
            Query::InGuardDist => world.is_in_guard_distance(subject).into(),
            Query::LeftEdge => length(camera.edges()[0]),
            Query::Lose => won(actor.side.other()).is_some().into(),
            Query::LoseKo => won_by(actor.side.other(), Ending::KnockOut),
            Query::LoseTime => won_by(actor.side.other(), Ending::Time),
            Query::MatchNo => setup.match_number.into(),
            Query::MatchOver => round.is_match_over(&setup.rules).into(),
            Query::NumProj => world.projectiles_of(subject).count().into(),
            Query::P2Life => opponent().map(|opponent| opponent.life).into(),
            Query::P2StateNo => opponent().map(|opponent| opponent.state.number).into(),
            Query::Pi => std::f32::consts::PI.into(),
            Query::RightEdge => length(camera.edges()[1]),
            Query::ScreenHeight => length(setup.rules.screen_height),
            Query::ScreenWidth => length(GAME_WIDTH),
            Query::Standby => 0.into(),
            Query::TeamSide => actor.side.number().into(),
            Query::TicksPerSecond => 60.into(),
            Query::TopEdge => length(camera.top(setup)),
            Query::Win => won(actor.side).is_some().into(),
            Query::WinKo => won_by(actor.side, Ending::KnockOut),
            Query::WinPerfect => {
                // `rounds/winperfect-after-the-knock-out`.
                let is_unhurt = |slot: Slot| world.actors[slot].life == world.actors[slot].life_max;
                (won(actor.side).is_some() && world.players(actor.side).all(is_unhurt)).into()
            }
            Query::WinTime => won_by(actor.side, Ending::Time),
            // `query` has found the plain integers, and drawn `Random`.
            _ => Value::Bottom,
        }
    }

    /// To the limits of the screen in front and behind.
    fn edge_distances(&self, actor: &Actor) -> [f64; 2] {
        let [left, right] = self.limits_for(actor);
        actor.left_and_right([actor.position.x - left, right - actor.position.x])
    }

    #[inline(never)]
    pub(super) fn vector_query(&self, subject: Slot, query: VectorQuery, axis: Axis) -> Value {
        let world = &*self.world;
        let (actor, camera) = (&world.actors[subject], &world.camera);
        let offset_to = |other: Slot| {
            // `triggers/distances-have-32-bits`.
            let offset = actor.offset_of(world.actors[other].position);
            Vector { x: single(offset.x), ..offset }
        };
        let vector = match query {
            VectorQuery::CameraPos => Some(camera.position),
            VectorQuery::HitVel => Some(actor.get_hit.velocity.facing(actor.facing)),
            VectorQuery::P2BodyDist => world.opponent(subject).map(|other| actor.body_offset(&world.actors[other])),
            VectorQuery::P2Dist => world.opponent(subject).map(offset_to),
            VectorQuery::ParentDist =>
            // `triggers/parentdist-of-an-orphan`.
            {
                actor.helper.map(|link| world.find(link.parent).map_or(Vector::ZERO, offset_to))
            }
            VectorQuery::Pos => {
                // A family shares the reader's ground, so that a helper can copy its root's `Pos Y`.
                let measurer = if actor.root == self.actor().root { self.actor() } else { actor };
                Some(actor.position - Vector { x: camera.position.x, y: measurer.footing.ground })
            }
            VectorQuery::RootDist => actor.helper.map(|_| offset_to(actor.root)),
            VectorQuery::ScreenPos => Some(
                actor.position
                    - Vector {
                        x: camera.edges()[0],
                        y: camera.top(self.setup)
                            + (f64::from(world.screen.drawn_shake) / self.setup.stage.unit + 0.5).floor()
                                * self.setup.stage.unit
                                / camera.zoom,
                    },
            ),
            VectorQuery::Vel => Some(actor.velocity.facing(actor.facing)),
        };
        vector.map(|vector| [vector.x, vector.y, 0.0][axis as usize] / self.unit()).into()
    }

    #[inline(never)]
    pub(super) fn constant(&self, subject: Slot, constant: Constant) -> Value {
        let actor = &self.world.actors[subject];
        match actor.constants.value(constant) {
            value if actor.unit == self.unit() || !constant.is_length() => value,
            _ if constant.is_whole() => ((actor.length(constant) / self.unit()).round() as i32).into(),
            _ => (actor.length(constant) / self.unit()).into(),
        }
    }

    #[inline(never)]
    pub(super) fn function(&self, subject: Slot, function: Function, argument: Value) -> Value {
        let (setup, actor) = (self.setup, &self.world.actors[subject]);
        let has_action = |source| setup.animations(source).index_of(argument.int()).is_some().into();
        let for_width = |width: f64| (f64::from(argument.float()) * (GAME_WIDTH / width) / self.unit()).into();
        match function {
            Function::AnimElemNo => actor.animation.element_after(setup, argument.int()).into(),
            Function::AnimElemTime => actor.animation.time_since(setup, argument.int()).into(),
            Function::AnimExist => has_action(actor.animation.source),
            Function::SelfAnimExist => has_action(Source::Entrant(actor.entrant)),
            Function::Const240p => for_width(320.0),
            Function::Const480p => for_width(640.0),
            Function::Const720p => for_width(1280.0),
            Function::NumProjId => {
                self.world.projectiles_of(subject).filter(|shot| shot.id == argument.int().max(0)).count().into()
            }
            Function::PlayerIdExist => self.world.find_id(argument.int()).is_some().into(),
            Function::ProjCancelTime
            | Function::ProjContactTime
            | Function::ProjGuardedTime
            | Function::ProjHitTime => self.projectile_time(subject, function, argument.int()).unwrap_or(-1).into(),
        }
    }

    /// Only a player's latest contact is remembered (`expressions/projhit-forms`).
    pub fn projectile_time(&self, subject: Slot, function: Function, id: i32) -> Option<i32> {
        let contact = (*self.world.projectile_contacts.get(subject.index())?)?;
        let fits = match contact.outcome {
            ProjectileOutcome::Hit => matches!(function, Function::ProjHitTime | Function::ProjContactTime),
            ProjectileOutcome::Guarded => matches!(function, Function::ProjGuardedTime | Function::ProjContactTime),
            ProjectileOutcome::Cancelled => function == Function::ProjCancelTime,
        };
        (fits && (id <= 0 || id == contact.id)).then_some(contact.age)
    }

    #[inline(always)]
    pub fn count(&self, actor: &Actor, counter: Counter, id: Option<i32>) -> i32 {
        match counter {
            Counter::IsHelper => actor.helper.is_some_and(|link| id.is_none_or(|id| id == link.id)).into(),
            Counter::NumExplod => self.count_explods(actor.handle(), id.unwrap_or(-1)),
            // `reports/negative-helper-ids`.
            Counter::NumHelper if id.is_some_and(i32::is_negative) => 0,
            Counter::NumHelper => self.world.helpers.count(actor.root, id.unwrap_or(0)),
            Counter::NumTarget => actor.attack.targets.with_id(id.unwrap_or(-1)).fold(0, |count, _| count + 1),
        }
    }

    #[inline(never)]
    fn count_explods(&self, owner: Handle, id: i32) -> i32 {
        let mut count = 0;
        for explod in &self.world.explods {
            if explod.is(owner, id) {
                std::hint::cold_path();
                count += 1;
            }
        }
        count
    }

    /// Nothing if there is no such player.
    #[inline(always)]
    pub fn name(&self, actor: &Actor, query: NameQuery) -> Option<NameHash> {
        let named = match query {
            NameQuery::AuthorName => return Some(self.setup.character(actor.entrant).author_hash),
            NameQuery::Name | NameQuery::P1Name => actor.slot,
            NameQuery::P2Name => self.world.enemy(actor, 0, false)?,
            NameQuery::P3Name => self.world.partner(actor.slot)?,
            NameQuery::P4Name => self.world.enemy(actor, 1, false)?,
        };
        Some(self.setup.character(self.world.actors[named].entrant).name_hash)
    }

    /// Nothing if there is no opponent to ask.
    #[inline(always)]
    pub(super) fn clause(&self, subject: Slot, clause: &Clause) -> Option<bool> {
        let (world, actor) = (&*self.world, &self.world.actors[subject]);
        let opponent = || world.opponent(subject).map(|slot| &world.actors[slot]);
        Some(match clause {
            Clause::Command(name) => actor.commands.contains(*name),
            Clause::StateType(state_type) => actor.state_type == *state_type,
            Clause::P2StateType(state_type) => opponent()?.state_type == *state_type,
            Clause::MoveType(move_type) => actor.move_type == *move_type,
            Clause::P2MoveType(move_type) => opponent()?.move_type == *move_type,
            Clause::TeamMode(mode) => self.setup.team_mode(actor.side) == *mode,
            Clause::HitDefAttr(attributes) => {
                actor.move_type == MoveType::Attack && actor.attack.attributes.meets(*attributes)
            }
            Clause::Name(query, name) => self.name(actor, *query) == Some(name.hash),
            Clause::StageVar(variable, name) => self.setup.stage.name_hashes[*variable as usize] == name.hash,
        })
    }
}

/// In front for 0, and behind for 1. It is one more in the air, and two more lying down (`triggers/edges-and-screen`).
fn edge_width(actor: &Actor, end: usize) -> f64 {
    actor.this_tick.edge_width[end]
        + match actor.state_type {
            StateType::Airborne => 1.0,
            StateType::Lying => 2.0,
            _ => 0.0,
        }
}
