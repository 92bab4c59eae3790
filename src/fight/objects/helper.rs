//! Makes and removes helpers.

use crate::fight::actor::{Actor, HelperLink};
use crate::fight::commands::CommandReader;
use crate::fight::event::Warning;
use crate::fight::hit::Spared;
use crate::fight::tick::Tick;
use crate::fight::world::pause::MoveTime;
use crate::fight::world::slot::{PLAYER_SLOTS, Slot};
use crate::fight::world::vector::Vector;
use crate::script::constants::{Constant, Constants};
use crate::script::controllers::{Helper, HelperSize};
use crate::script::words::PosType;

impl Tick<'_> {
    pub fn make_helper(&mut self, parameters: &Helper) {
        let Some(slot) = self.free_slot() else { return self.warn(Warning::TooManyHelpers) };
        let (own_palette, remap) = (self.get(&parameters.ownpal), self.peek(&parameters.remappal));
        let (palette, constants) =
            (self.inherited_palette(own_palette, remap), self.helper_constants(&parameters.size));
        let (state, _, key_control) =
            (self.get(&parameters.stateno), self.get(&parameters.keyctrl), self.get(&parameters.keyctrl));
        let link = HelperLink {
            // `reports/negative-helper-ids`.
            id: self.get(&parameters.id).max(0),
            parent: self.handle(),
            kind: parameters.helpertype,
            key_control,
            power_receiver: self.world.actors.get(slot.index()).map(|previous| previous.root),
        };
        let offset = self.vector(&parameters.pos);
        let (origin, facing) = self.origin_of(parameters.postype);
        // The origin has 32 bits (`movement/precision-of-a-new-helper`).
        let position = origin.single() + offset.facing(facing);
        let facing = if self.get(&parameters.facing) < 0 { -facing } else { facing };
        let mut move_time = MoveTime([self.get(&parameters.pausemovetime), self.get(&parameters.supermovetime)]);
        // Its first turn is certain, but not free (`order/movetime-of-helpers`).
        move_time.spend(self.world.pauses.current, false);

        let &Actor { entrant, side, root, unit, .. } = self.actor();
        let life_max = self.setup.full_life(entrant);
        let id = self.world.next_id;
        self.world.next_id = id.wrapping_add(1);
        let mut helper =
            Actor { exists: true, slot, id, entrant, side, root, unit, position, facing, ..Actor::vacant(constants) };
        (helper.helper, helper.move_time, helper.ctrl) = (Some(link), move_time, true);
        (helper.life, helper.life_max) = (life_max, life_max);
        (helper.look.own_palette, helper.look.palette) = (own_palette, palette);
        helper.footing = self.actor().footing.for_helper(position);
        helper.defence.spare(Spared::New);
        // `hit/corner-push-in-a-used-slot`.
        helper.corners = self.world.actors.get(slot.index()).map_or(helper.corners, |previous| previous.corners);
        // `crowd-rules/a-player-helper-is-p2`.
        helper.this_tick.screen_bound = helper.acts_as_player();
        self.world.helpers.add(helper.handle(), root, link.id);
        self.add_helper(&helper, state);
    }

    fn add_helper(&mut self, helper: &Actor, state: i32) {
        let (slot, parent) = (helper.slot, self.me());
        if slot.index() == self.world.actors.len() {
            self.world.actors.push(*helper);
        }
        if slot.index() == self.world.readers.0.len() {
            self.world.readers.0.push(CommandReader::default());
        }
        self.world.actors[slot] = *helper;
        self.world.actors.iter_mut().for_each(|actor| actor.attack.forget(slot));
        self.world.readers.0[slot].clear();
        if helper.reads_keys() {
            let source = self.actor().reads_keys().then_some(parent);
            CommandReader::inherit(&mut self.world.readers.0, slot, source, helper.root);
        }
        self.world.present.insert(self.world.present.partition_point(|&other| other < slot), slot);

        self.as_actor(slot, |tick| {
            tick.actor_mut().opponent =
                tick.world.choose_opponent(slot, tick.world.possible_opponents(tick.world.actors[slot].side));
            tick.play_own_action(0);
            // Even if a custom state made it (`reports/helper-made-in-a-custom-state-runs-its-own-states`).
            tick.enter_own_state(slot, state);
        });
    }

    fn free_slot(&self) -> Option<Slot> {
        let actors = &self.world.actors;
        let slot = (PLAYER_SLOTS..actors.len()).find(|&slot| !actors[slot].exists).unwrap_or(actors.len());
        (slot < PLAYER_SLOTS + self.setup.rules.helper_limit).then_some(Slot::at(slot))
    }

    /// The position and the facing that a postype gives (`controllers/helper-postype-*`).
    pub fn origin_of(&self, postype: PosType) -> (Vector, f64) {
        let actor = self.actor();
        let [left, right] = self.world.camera.edges();
        let [front, back] = actor.left_and_right([left, right - 1.0]);
        let from_edge = |x: f64, facing: f64| (Vector { x, y: actor.footing.ground }, facing);
        let from_actor = |actor: &Actor| (actor.position, actor.facing);
        match postype {
            PosType::P1 => from_actor(actor),
            PosType::P2 => from_actor(self.world.opponent(self.me()).map_or(actor, |slot| &self.world.actors[slot])),
            PosType::Front => from_edge(front, actor.facing),
            PosType::Back => from_edge(back, actor.facing),
            PosType::Left => from_edge(left, 1.0),
            PosType::Right => from_edge(right - 1.0, 1.0),
            PosType::None => from_edge(0.0, 1.0),
        }
    }

    fn helper_constants(&mut self, size: &HelperSize) -> Constants {
        let mut constants = self.actor().constants;
        for (constant, scale) in [(Constant::XScale, &size.xscale), (Constant::YScale, &size.yscale)] {
            constants[constant] = self.get(scale).map_or(constants[constant], f64::from);
        }
        for (constant, value) in [
            (Constant::GroundBack, &size.ground_back),
            (Constant::GroundFront, &size.ground_front),
            (Constant::AirBack, &size.air_back),
            (Constant::AirFront, &size.air_front),
            (Constant::Height, &size.height),
            (Constant::ProjectileDoScale, &size.proj_doscale),
            (Constant::HeadX, &size.head_pos[0]),
            (Constant::HeadY, &size.head_pos[1]),
            (Constant::MidX, &size.mid_pos[0]),
            (Constant::MidY, &size.mid_pos[1]),
            (Constant::ShadowOffset, &size.shadowoffset),
        ] {
            constants[constant] = self.get(value).map_or(constants[constant], |value| value as f64);
        }
        constants
    }

    /// It goes down and up the family tree without recursing, as that can be as deep as there are helpers.
    pub fn destroy_helper(&mut self, top: Slot, with_descendants: bool, with_explods: bool) {
        let mut slot = top;
        self.remove_helper(slot, with_explods);
        if !with_descendants {
            return;
        }
        loop {
            let parent = self.world.handle(slot);
            let child = self.world.each().find(|(_, actor)| actor.helper.is_some_and(|link| link.parent == parent));
            match (child, self.world.actors[slot].helper) {
                (Some((child, _)), _) => {
                    slot = child;
                    self.remove_helper(child, with_explods);
                }
                (None, Some(link)) if slot != top => slot = link.parent.slot,
                _ => return,
            }
        }
    }

    fn remove_helper(&mut self, slot: Slot, with_explods: bool) {
        let handle = self.world.handle(slot);
        self.lose_targets(slot);
        self.world.actors[slot].exists = false;
        self.world.present.retain(|&other| other != slot);
        self.world.helpers.remove(slot);
        if with_explods {
            self.world.explods.retain(|explod| explod.owner != handle);
        }
    }
}
