//! What stops a match whose characters would never finish a tick.

use std::collections::BTreeSet;
use std::fmt;

use crate::fight::tick::Tick;
use crate::fight::world::slot::Side;
use crate::script::state::State;

/// M.U.G.E.N stops with an error after this many state changes in one turn.
pub const MAX_STATE_CHANGES: usize = 2500;
/// The bytes of state code that one team may run in one tick. M.U.G.E.N has no such limit, and hangs.
const MAX_WORK: usize = 64 << 20;

/// Why the match cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Whose states are to blame.
    pub entrant: usize,
    pub kind: FaultKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// An actor changed state without end. These are the last states that it entered, in no order.
    StateLoop([i32; 8]),
    /// This state took its team past `MAX_WORK`, as when each helper makes the next and destroys itself.
    Overwork(i32),
}

/// What the character does, to follow its name.
impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::StateLoop(states) => {
                let states: Vec<_> = BTreeSet::from(*states).iter().map(i32::to_string).collect();
                let plural = if states.len() == 1 { "" } else { "s" };
                write!(formatter, "loops without end in state{plural} {}", states.join(", "))
            }
            Self::Overwork(state) => {
                let limit = MAX_WORK >> 20;
                write!(formatter, "runs more than the limit of {limit} MiB of state code in one tick, in state {state}")
            }
        }
    }
}

impl Tick<'_> {
    /// Counts one run of a state against the actor's team, and says whether it may run.
    #[inline]
    pub fn charge_work(&mut self, side: Side, entrant: usize, state: &State) -> bool {
        let work = &mut self.work[side];
        if *work > MAX_WORK {
            return false;
        }
        *work += state.size;
        if *work > MAX_WORK {
            self.world.fault = Some(Fault { entrant, kind: FaultKind::Overwork(state.number) });
        }
        true
    }
}
