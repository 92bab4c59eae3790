//! Controllers of position and velocity.

use crate::script::declaration::parameters;
use crate::script::parameter::{Flag, Float, Int, Length, WholeLength};
use crate::script::words::BodyPart;

/// In front and behind.
pub type Widths = (WholeLength, Option<WholeLength>);

parameters! {
    /// An x and a y, either of which may be left out.
    Components {
        /// Sideways.
        x: Option<Length>,
        /// Downward.
        y: Option<Length>,
    }

    /// Moves to a place: x from the centre of the screen, y from the ground.
    PosSet {
        /// The place.
        to as "": Components,
    }

    /// Moves by a distance, with x forward.
    PosAdd {
        /// The distance.
        by as "": Components,
    }

    /// Sets the velocity, with x forward.
    VelSet {
        /// The velocity.
        to as "": Components,
    }

    /// Adds to the velocity, with x forward.
    VelAdd {
        /// The change.
        by as "": Components,
    }

    /// Multiplies the velocity.
    VelMul {
        /// The sideways factor.
        x: Option<Float>,
        /// The vertical factor.
        y: Option<Float>,
    }

    /// Adds the character's yaccel to the vertical velocity.
    Gravity {}

    /// Keeps the velocity from moving the actor on this tick.
    PosFreeze {
        /// Whether to freeze.
        value: Flag = "1",
    }

    /// Faces the other way at once, keeping the motion on the stage.
    Turn {}

    /// Says whether the actor pushes and is pushed on this tick.
    PlayerPush {
        /// Whether it does.
        value: Flag,
    }

    /// Says whether the screen holds the actor and the camera follows it on this tick.
    ScreenBound {
        /// Stay on the screen.
        value: Flag = "0",
        /// The camera follows sideways, and vertically.
        movecamera: [Flag; 2] = "0, 0",
    }

    /// Widens the actor for this tick.
    Width {
        /// Added in front and behind, against the screen's edge.
        edge: Option<Widths>,
        /// Added in front and behind, against other actors.
        player: Option<Widths>,
        /// Sets both, if neither is given.
        value: Option<Widths>,
    }

    /// Holds a helper at an offset from its parent.
    BindToParent {
        /// For how many ticks; -1 for ever.
        time: Int = "1",
        /// 1 to face the same way, -1 the other way, 0 to leave it.
        facing: Int = "0",
        /// The offset.
        pos: [Length; 2] = "0, 0",
    }

    /// Holds a helper at an offset from its root.
    BindToRoot {
        /// As for BindToParent.
        bind as "": BindToParent,
    }

    /// Holds the actor at an offset from a target.
    BindToTarget {
        /// For how many ticks; -1 for ever.
        time: Int = "1",
        /// The id that the target was hit with; -1 for any.
        id: Int = "-1",
        /// The offset, and the part of the target that it is from.
        pos: Option<(Length, (Option<Length>, Option<BodyPart>))>,
    }
}
