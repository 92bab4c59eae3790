//! Controllers that act on the actors that this one has hit.

use super::{Components, LifeAdd};
use crate::script::declaration::parameters;
use crate::script::parameter::{Flag, Int, Length};

parameters! {
    /// Holds targets at an offset from the actor.
    TargetBind {
        /// Only targets hit with this id; -1 for all.
        id: Int = "-1",
        /// For how many ticks; -1 for ever.
        time: Int = "1",
        /// The offset.
        pos: [Length; 2] = "0, 0",
    }

    /// Forgets targets.
    TargetDrop {
        /// Keep those hit with this id.
        excludeid: Int = "-1",
        /// Keep only the first of those.
        keepone: Flag = "1",
    }

    /// Turns targets.
    TargetFacing {
        /// Only targets hit with this id; -1 for all.
        id: Int = "-1",
        /// Positive to face as the actor does, negative to face the other way.
        value: Int = "0",
    }

    /// Adds to targets' life.
    TargetLifeAdd {
        /// Only targets hit with this id; -1 for all.
        id: Int = "-1",
        /// As for LifeAdd.
        life as "": LifeAdd,
    }

    /// Adds to targets' power.
    TargetPowerAdd {
        /// Only targets hit with this id; -1 for all.
        id: Int = "-1",
        /// How much.
        value: Int,
    }

    /// Puts targets into one of this character's states.
    TargetState {
        /// Only targets hit with this id; -1 for all.
        id: Int = "-1",
        /// The state's number.
        #[refers(State)]
        value: Int,
    }

    /// Adds to targets' velocity, with x along their own facing.
    TargetVelAdd {
        /// Only targets hit with this id; -1 for all.
        id: Int = "-1",
        /// The change.
        by as "": Components,
    }

    /// Sets targets' velocity, with x along their own facing.
    TargetVelSet {
        /// Only targets hit with this id; -1 for all.
        id: Int = "-1",
        /// The velocity.
        to as "": Components,
    }
}
