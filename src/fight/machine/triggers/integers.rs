//! The triggers that are always an integer and quick to find, which `Query::is_plain_integer` lists.

use crate::fight::actor::Actor;
use crate::fight::hit::Contact;
use crate::fight::tick::Tick;
use crate::script::trigger::Query;

impl Tick<'_> {
    /// Nothing for any other trigger.
    #[inline(always)]
    pub fn plain_integer(&self, actor: &Actor, query: Query) -> Option<i32> {
        let (setup, world, round) = (self.setup, &*self.world, &self.world.round);
        Some(match query {
            Query::AiLevel => setup.entrants[actor.entrant].ai_level,
            Query::Alive => actor.alive.into(),
            Query::Anim => actor.animation.number,
            Query::AnimTime => actor.animation.time_past_end(),
            Query::CanRecover => actor.get_hit.can_recover().into(),
            Query::Ctrl => actor.ctrl.into(),
            Query::Facing => actor.facing as i32,
            Query::GameTime => world.time,
            Query::HitCount => actor.attack.hit_count,
            Query::HitFall => actor.get_hit.fall.falling.into(),
            Query::HitOver => (actor.get_hit.hit_time < 0).into(),
            Query::HitPauseTime => actor.attack.pause,
            Query::HitShakeOver => (actor.get_hit.shake_time <= 0).into(),
            Query::Id => actor.id,
            Query::IsHomeTeam => (actor.side == setup.home).into(),
            Query::Life => actor.life,
            Query::LifeMax => actor.life_max,
            Query::MoveContact => actor.attack.time_since(&[Contact::Hit, Contact::Guarded]),
            Query::MoveGuarded => actor.attack.time_since(&[Contact::Guarded]),
            Query::MoveHit => actor.attack.time_since(&[Contact::Hit]),
            Query::MoveReversed => actor.attack.time_since(&[Contact::Reversed]),
            Query::NumEnemy => {
                let leader = actor.side.other().leader();
                i32::from(world.actors[leader].exists) + i32::from(world.actors[leader.partner()].exists)
            }
            Query::NumPartner => world.actors[actor.root.partner()].exists.into(),
            Query::PalNo => setup.entrants[actor.entrant].palette,
            Query::Power => world.power[actor.side],
            Query::PowerMax => world.power_max(actor.side),
            Query::PrevStateNo => actor.state.previous,
            Query::RoundNo => round.number,
            Query::RoundsExisted => world.actors[actor.root].rounds_existed,
            Query::RoundState => round.state(),
            Query::StateNo => actor.state.number,
            Query::StateTime | Query::Time => actor.state.time,
            Query::UniqHitCount => actor.attack.unique_hit_count,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fight::Fight;
    use crate::fight::world::slot::Slot;
    use crate::script::expression::Expression;
    use crate::script::names::Named;

    #[test]
    fn they_are_those_that_the_compiler_takes_for_plain() {
        let mut fight = Fight::sample("");
        let tick = fight.tick(None);
        for &(query, name, _) in Query::ALL {
            assert_eq!(tick.plain_integer(tick.actor(), query).is_some(), query.is_plain_integer(), "{name}");
        }
    }

    /// Their values are in two tables, so the compiler cannot tell that one is in neither.
    #[test]
    fn every_query_has_a_value() {
        let mut fight = Fight::sample("");
        for &(query, name, _) in Query::ALL {
            assert!(fight.evaluate(Slot::P1, &Expression::Query(query)).known().is_some(), "{name}");
        }
    }
}
