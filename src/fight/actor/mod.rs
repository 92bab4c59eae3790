//! A player or a helper.

pub mod animation;
mod life;
pub mod variables;

use self::animation::Animation;
use self::variables::Variables;
use super::hit::{Attack, Defence, GetHit};
use super::machine::common_states::DEFEATED;
use super::machine::states::StateMachine;
use super::movement::bind::Bind;
use super::platforms::footing::Footing;
use super::show::look::Look;
use super::world::pause::MoveTime;
use super::world::slot::{Side, Slot};
use super::world::vector::Vector;
use crate::format::cmd::Keys;
use crate::script::commands::CommandSet;
use crate::script::constants::{Constant, Constants};
use crate::script::words::{Assertions, HelperType, MoveType, Physics, StateType};

/// A reference that can tell whether its actor has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handle {
    pub slot: Slot,
    pub id: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actor {
    /// False for a free slot.
    pub exists: bool,
    pub slot: Slot,
    pub id: i32,
    /// Whose character this is, as an index into the setup's entrants.
    pub entrant: usize,
    pub side: Side,
    /// Its own slot, for a player.
    pub root: Slot,
    pub helper: Option<HelperLink>,
    /// The size of one of its character's units, in game units.
    pub unit: f64,
    pub constants: Constants,

    pub state: StateMachine,
    pub state_type: StateType,
    pub move_type: MoveType,
    pub physics: Physics,
    pub ctrl: bool,
    pub commands: CommandSet,
    /// The keys held, as for a fighter who faces right.
    pub held: Keys,
    pub variables: Variables,
    pub animation: Animation,

    pub position: Vector,
    /// Where it was before anyone's turn, in which the camera may drag it.
    pub start_x: f64,
    /// The screen's limits when they last held it, or a trigger measured to them.
    pub corners: [f64; 2],
    pub footing: Footing,
    /// Along the stage, whichever way the actor faces.
    pub velocity: Vector,
    /// 1 for right and -1 for left.
    pub facing: f64,
    pub bind: Option<Bind>,
    /// Whether a TargetBind has put it in place since its last turn, which keeps it from moving in the next
    /// (`hit/binder-hits-its-target-*`). No other bind does (`order/velocity-of-a-bound-helper`).
    pub was_placed: bool,
    /// Only a jump from the ground gives any (`movement/air-jump-without-a-jump`).
    pub air_jumps_left: i32,

    /// Who `P2` is, chosen at the start of the tick (`triggers/simul`).
    pub opponent: Option<Slot>,
    pub alive: bool,
    pub life: i32,
    pub life_max: i32,
    pub attack: Attack,
    pub defence: Defence,
    pub get_hit: GetHit,

    pub move_time: MoveTime,
    /// Whether a Pause or SuperPause stops it on this tick.
    pub paused: bool,
    pub turn: Turn,
    /// Whether it stands still on this tick, after landing a hit.
    pub in_hit_pause: bool,
    pub this_tick: TickFlags,
    pub look: Look,
    pub rounds_existed: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HelperLink {
    /// The id that its maker gave it, which need not be unique.
    pub id: i32,
    pub parent: Handle,
    pub kind: HelperType,
    pub key_control: bool,
    /// The player who gains the power of the hits that it lands and takes. M.U.G.E.N takes the root of the helper that had the slot before,
    /// and nobody in a fresh slot (`hit/power-of-helpers`).
    pub power_receiver: Option<Slot>,
}

/// Where an actor stands in this tick's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// It started the tick attacking.
    First,
    Waiting,
    /// It has run, or is paused.
    Taken,
}

/// What controllers set for one tick only.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TickFlags {
    pub assertions: Assertions,
    pub pushes: bool,
    pub screen_bound: bool,
    /// Sideways and vertically.
    pub moves_camera: [bool; 2],
    pub position_frozen: bool,
    /// Along the stage, whichever way the actor faces.
    pub offset: Vector,
    /// Extra widths in front and behind.
    pub edge_width: [f64; 2],
    pub push_width: [f64; 2],
}

impl Actor {
    /// An empty slot.
    pub fn vacant(constants: Constants) -> Self {
        Self {
            exists: false,
            slot: Slot::P1,
            id: 0,
            entrant: 0,
            side: Side::Left,
            root: Slot::P1,
            helper: None,
            unit: 1.0,
            constants,
            state: StateMachine::default(),
            state_type: StateType::Standing,
            move_type: MoveType::Idle,
            physics: Physics::None,
            ctrl: false,
            commands: CommandSet::default(),
            held: Keys::empty(),
            variables: Variables::default(),
            animation: Animation::default(),
            position: Vector::ZERO,
            start_x: 0.0,
            corners: [0.0; 2],
            footing: Footing::default(),
            velocity: Vector::ZERO,
            facing: 1.0,
            bind: None,
            was_placed: false,
            air_jumps_left: 0,
            opponent: None,
            alive: true,
            life: 0,
            life_max: 0,
            attack: Attack::new(&constants),
            defence: Defence::new(&constants),
            get_hit: GetHit::new(&constants),
            move_time: MoveTime::default(),
            paused: false,
            turn: Turn::Waiting,
            in_hit_pause: false,
            this_tick: TickFlags::default(),
            look: Look::default(),
            rounds_existed: 0,
        }
    }

    pub fn handle(&self) -> Handle {
        Handle { slot: self.slot, id: self.id }
    }

    /// Whether it is in a get-hit state that a hit put it in.
    pub fn reels_from_a_hit(&self) -> bool {
        self.move_type == MoveType::GetHit && self.get_hit.attacker.is_some()
    }

    /// A length among its constants, in game units.
    pub fn length(&self, constant: Constant) -> f64 {
        self.constants[constant] * self.unit
    }

    /// Its widths in front and behind, without what the Width controller adds.
    pub fn widths(&self) -> [f64; 2] {
        [false, true].map(|is_behind| self.width(is_behind))
    }

    pub fn width(&self, is_behind: bool) -> f64 {
        self.length(match (self.state_type, is_behind) {
            (StateType::Airborne, false) => Constant::AirFront,
            (StateType::Airborne, true) => Constant::AirBack,
            (_, false) => Constant::GroundFront,
            (_, true) => Constant::GroundBack,
        })
    }

    /// Turns a pair for in front and behind into one for left and right.
    pub fn left_and_right(&self, [front, back]: [f64; 2]) -> [f64; 2] {
        if self.facing > 0.0 { [back, front] } else { [front, back] }
    }

    /// Players, and helpers of type Player.
    pub fn acts_as_player(&self) -> bool {
        self.helper.is_none_or(|helper| helper.kind == HelperType::Player)
    }

    /// Unless it lies defeated (`triggers/simul`). A helper of type Player counts (`reports/player-helper-as-p2`).
    pub fn may_be_opponent(&self) -> bool {
        self.acts_as_player() && self.state.number != DEFEATED
    }

    pub fn reads_keys(&self) -> bool {
        self.helper.is_none_or(|helper| helper.key_control)
    }

    pub fn is_in_custom_state(&self) -> bool {
        self.state.owner != self.entrant
    }

    /// The stage position of a point that is given from its axis, with x forward.
    pub fn at_offset(&self, offset: Vector) -> Vector {
        self.position + offset.facing(self.facing)
    }

    /// Where its sprite and its boxes are: `draw.offset` and the Offset controller move both
    /// (`hit/offset-with-draw-offset`).
    pub fn drawn_position(&self) -> Vector {
        let constant = [Constant::DrawOffsetX, Constant::DrawOffsetY].map(|constant| self.length(constant));
        self.at_offset(constant.into()) + self.this_tick.offset
    }

    /// The offset of a stage position from its axis, with x forward.
    pub fn offset_of(&self, position: Vector) -> Vector {
        (position - self.position).facing(self.facing)
    }

    /// `P2BodyDist`: from its front to the nearer end of the other's width (`triggers/p2bodydist-behind`).
    pub fn body_offset(&self, other: &Self) -> Vector {
        let (offset, [front, back]) = (self.offset_of(other.position), other.widths());
        let end = if other.offset_of(self.position).x > 0.0 { front } else { -back };
        // Each end has 32 bits (`crowd-rules/p2bodydist-has-32-bits`).
        let [own, others] =
            [(self, self.widths()[0]), (other, end)].map(|(actor, end)| (actor.position.x + end * actor.facing) as f32);
        Vector { x: f64::from(others - own) * self.facing, ..offset }
    }

    pub fn reset_tick_flags(&mut self) {
        let is_player = self.acts_as_player();
        self.this_tick = TickFlags {
            pushes: is_player,
            screen_bound: is_player,
            moves_camera: [is_player; 2],
            ..TickFlags::default()
        };
        self.look.reset_for_tick();
    }
}
