//! What is left of the players when a round is over.

use crate::fight::world::World;
use crate::fight::world::setup::Carried;
use crate::fight::world::slot::{Side, Slot};
use crate::script::constants::Constant;

/// A winner gets this share of its life back, and up to the second share more for a quick win over a fresh opponent.
const HEALING: [f32; 2] = [0.125, 0.275];
/// A win that takes this long is not quick at all.
const SLOWEST_TICKS: f32 = 6000.0;

impl World {
    /// The share of its life that a team has.
    pub fn health(&self, side: Side) -> f32 {
        let shares =
            || self.players(side).map(|slot| self.actors[slot].life as f32 / self.actors[slot].life_max as f32);
        shares().sum::<f32>() / shares().count() as f32
    }

    /// What a player takes into the next round, if life carries over.
    pub fn carried(&self, slot: Slot) -> Carried {
        let (actor, round) = (&self.actors[slot], &self.round);
        let quickness = (1.0 - round.fought_ticks as f32 / SLOWEST_TICKS).max(0.0);
        let freshness = 0.4 + 0.6 * round.starting_health[slot.side().other()];
        let healing = actor.life_max as f32 * (HEALING[0] + HEALING[1] * quickness * freshness);
        let has_won = round.result.is_some_and(|result| result.winner == Some(slot.side()));
        let mut variables = actor.variables;
        let [ints, floats] =
            [Constant::IntPersistIndex, Constant::FloatPersistIndex].map(|index| actor.constants.whole(index));
        variables.clear_below(ints, floats);
        Carried {
            life: if has_won { actor.life.saturating_add(healing as i32).max(1) } else { actor.life_max },
            variables,
            rounds_existed: actor.rounds_existed + 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fight::{Fight, Inputs};

    /// As recorded: a winner with 100 of 1,000 life, after so many ticks against one who began with such a share.
    #[test]
    fn a_quick_win_over_a_fresh_opponent_heals_most() {
        let mut fight = Fight::sample("");
        fight.world.actors[Slot::P2].life = 0;
        (0..5).for_each(|_| fight.step(&Inputs::default(), None));
        let world = &mut fight.world;
        (world.actors[Slot::P1].life, world.actors[Slot::P1].life_max) = (100, 1000);
        for (ticks, share, life) in
            [(30, 1.0, 498), (600, 1.0, 472), (5400, 1.0, 252), (30, 0.498, 416), (3000, 0.362, 309)]
        {
            (world.round.fought_ticks, world.round.starting_health[1]) = (ticks, share);
            assert_eq!(world.carried(Slot::P1).life, life, "{ticks} ticks, {share}");
        }
    }
}
