//! Prints every actor's state at the end of every tick, in the columns of the conformance recordings.

use std::fmt::{self, Write};

use crate::fight::Fight;
use crate::fight::actor::Actor;
use crate::fight::world::slot::Slot;
use crate::script::expression::Expression;
use crate::script::names::Named;
use crate::script::trigger::{Bank, Counter, Query};
use crate::script::value::Value;

pub const HEADER: &str = "tick\tid\tround\troundstate\tcamx\tcamy\tstate\tprevstate\tstatetype\tmovetype\tctrl\tanim\telem\t\
    x\ty\tvx\tvy\tfacing\tlife\tpower\talive\thitpause\tmovehit\tmoveguarded\tnumtarget\tnumproj\tnumexplod\tvars";

/// The rows of the tick that has just been played, ordered by ID.
pub fn tick_rows(fight: &mut Fight) -> String {
    let (mut slots, mut rows) = (fight.world.present.clone(), String::new());
    slots.sort_by_key(|&slot| fight.world.actors[slot].id);
    slots.into_iter().try_for_each(|slot| write_row(fight, slot, &mut rows)).expect("a String takes every write");
    rows
}

fn write_row(fight: &mut Fight, slot: Slot, out: &mut impl Write) -> fmt::Result {
    use Query::*;
    let (actor, camera) = (fight.world.actors[slot], fight.world.camera.position);
    write!(out, "{}", fight.world.time - 1)?;
    write_triggers(fight, slot, [Id, RoundNo, RoundState].map(Expression::Query), out)?;
    write!(out, "\t{}\t{}", Real(camera.x), Real(camera.y))?;
    write_triggers(fight, slot, [StateNo, PrevStateNo].map(Expression::Query), out)?;
    write!(out, "\t{}\t{}", actor.state_type.name(), actor.move_type.name())?;
    write_triggers(fight, slot, [Ctrl, Anim].map(Expression::Query), out)?;
    match actor.animation.element_after(&fight.setup, 0) {
        Some(element) => write!(out, "\t{element}")?,
        None => write!(out, "\t-")?,
    }
    for length in lengths(&actor) {
        write!(out, "\t{}", Real(length))?;
    }
    write_triggers(
        fight,
        slot,
        [Facing, Life, Power, Alive, HitPauseTime, MoveHit, MoveGuarded].map(Expression::Query),
        out,
    )?;
    let [targets, explods] = [Counter::NumTarget, Counter::NumExplod].map(|counter| Expression::Counter(counter, None));
    write_triggers(fight, slot, [targets, Expression::Query(NumProj), explods], out)?;

    let mut separator = '\t';
    for (bank, prefix) in [(Bank::Var, "v"), (Bank::FVar, "f"), (Bank::SysVar, "sv"), (Bank::SysFVar, "sf")] {
        for index in 0..bank.size() as i32 {
            match actor.variables.get(bank, index) {
                value if !value.is_true() => continue,
                Value::Float(value) => write!(out, "{separator}{prefix}{index}={}", Real(value.into()))?,
                value => write!(out, "{separator}{prefix}{index}={value}")?,
            }
            separator = ',';
        }
    }
    writeln!(out, "{}", if separator == '\t' { "\t-" } else { "" })
}

/// The columns `x`, `y`, `vx` and `vy`.
pub fn lengths(actor: &Actor) -> [f64; 4] {
    [actor.position.x, actor.position.y, actor.velocity.x * actor.facing, actor.velocity.y]
        .map(|length| length / actor.unit)
}

fn write_triggers<const N: usize>(
    fight: &mut Fight,
    slot: Slot,
    triggers: [Expression; N],
    out: &mut impl Write,
) -> fmt::Result {
    triggers.iter().try_for_each(|trigger| write!(out, "\t{}", fight.evaluate(slot, trigger)))
}

/// To four places, without trailing zeros.
pub struct Real(pub f64);

impl fmt::Display for Real {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let text = format!("{:.4}", self.0);
        let text = text.trim_end_matches('0').trim_end_matches('.');
        formatter.write_str(if text == "-0" { "0" } else { text })
    }
}
