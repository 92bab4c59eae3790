//! Controllers that make and remove helpers, explods and other effects.

use crate::script::declaration::parameters;
use crate::script::parameter::{Flag, Float, Int, Length, Prefixed, Quoted, WholeLength};
use crate::script::words::{HelperType, PosType, Space, TransType};

parameters! {
    /// Makes another actor that runs this character's states.
    Helper {
        /// A Player helper stays on the screen and runs states -3 and -2.
        helpertype: HelperType = "Normal",
        /// A name for debugging.
        name: Option<Quoted>,
        /// The id by which triggers know it.
        id: Int = "0",
        /// Where it starts.
        pos: [Length; 2] = "0, 0",
        /// What `pos` is from.
        postype: PosType = "p1",
        /// -1 to face the other way.
        facing: Int = "1",
        /// Its first state.
        #[refers(State)]
        stateno: Int = "0",
        /// It reads the keys and runs state -1.
        keyctrl: Flag = "0",
        /// Ignore the parent's later palette changes.
        ownpal: Flag = "0",
        /// With `ownpal`, the palette to use.
        #[since(V1_1)]
        remappal: [Int; 2] = "-1, 0",
        /// Ticks of SuperPause through which it moves.
        supermovetime: Int = "0",
        /// Ticks of Pause through which it moves.
        pausemovetime: Int = "0",
        /// Constants that differ from the parent's.
        size as "size.": HelperSize,
    }

    /// The size constants that a helper may have of its own.
    HelperSize {
        /// Its drawn width.
        xscale: Option<Float>,
        /// Its drawn height.
        yscale: Option<Float>,
        /// Its width behind, on the ground.
        ground_back: Option<Int>,
        /// Its width in front, on the ground.
        ground_front: Option<Int>,
        /// Its width behind, in the air.
        air_back: Option<Int>,
        /// Its width in front, in the air.
        air_front: Option<Int>,
        /// Its height for pushing.
        height: Option<Int>,
        /// Whether its projectiles are scaled too.
        proj_doscale: Option<Int>,
        /// Where its head is.
        head_pos: [Option<Int>; 2],
        /// Where its middle is.
        mid_pos: [Option<Int>; 2],
        /// How far down its shadow is.
        shadowoffset: Option<Int>,
    }

    /// Removes this helper.
    DestroySelf {
        /// Its descendants too.
        #[since(V1_1)]
        recursive: Flag = "0",
        /// Their explods too.
        #[since(V1_1)]
        removeexplods: Flag = "0",
    }

    /// Shows an animation that takes no part in the fight.
    Explod {
        /// The action, from fightfx if it starts with F.
        #[refers(Action(Own))]
        anim: Option<Prefixed>,
        /// The id by which triggers and controllers know it.
        id: Option<Int>,
        /// Whether `pos` is on the stage or on the screen.
        #[since(V1_1)]
        space: Option<Space>,
        /// What `pos` is from: p1 by default, or None from mugenversion 1.1.
        postype: Option<PosType>,
        /// Where it is.
        pos: [Option<Length>; 2],
        /// The width and height over which to scatter it.
        random: [Option<WholeLength>; 2],
        /// -1 flips it sideways.
        facing: Option<Int>,
        /// -1 flips it upside down.
        vfacing: Option<Int>,
        /// The ID of the actor to follow.
        #[since(V1_1)]
        bindid: Option<Int>,
        /// For how many ticks it follows; 1 by default, -1 for ever.
        bindtime: Option<Int>,
        /// Its velocity.
        vel: [Option<Length>; 2],
        /// The old name of `vel`.
        velocity: [Option<Length>; 2],
        /// Added to the velocity on each tick.
        accel: [Option<Length>; 2],
        /// How many ticks it lasts: -1 for ever, or by default -2 for its action's length.
        removetime: Option<Int>,
        /// It moves through every SuperPause.
        supermove: Option<Flag>,
        /// Ticks through which a SuperPause does not stop it.
        supermovetime: Option<Int>,
        /// Ticks through which a Pause does not stop it.
        pausemovetime: Option<Int>,
        /// Its size.
        scale: [Option<Float>; 2],
        /// Its rotation, in degrees.
        #[since(V1_1)]
        angle: Option<Float>,
        /// Its rotation about the vertical axis.
        #[since(V1_1)]
        yangle: Option<Float>,
        /// Its rotation about the horizontal axis.
        #[since(V1_1)]
        xangle: Option<Float>,
        /// Its drawing priority.
        sprpriority: Option<Int>,
        /// Draw it over everything.
        ontop: Option<Flag>,
        /// Ignored, as in M.U.G.E.N 1.1.
        under: Option<Flag>,
        /// Not 0 to cast a shadow.
        shadow: [Option<Int>; 3],
        /// Ignore the owner's later palette changes.
        ownpal: Option<Flag>,
        /// With `ownpal`, the palette to use.
        #[since(V1_1)]
        remappal: [Option<Int>; 2],
        /// It goes when its owner is hit.
        removeongethit: Option<Flag>,
        /// It moves through its owner's hit pause; 1 by default.
        ignorehitpause: Option<Flag>,
        /// How it is blended.
        trans: Option<TransType>,
        /// The weights of it and of what is behind it, out of 256.
        alpha: [Option<Int>; 2],
    }

    /// Changes the actor's explods with this id, or all of them.
    ModifyExplod {
        /// As for Explod.
        explod as "": Explod,
    }

    /// Removes the actor's explods.
    RemoveExplod {
        /// Only those with this id; -1 for all.
        id: Int = "-1",
    }

    /// Changes how long the actor's explods follow it.
    ExplodBindTime {
        /// Only those with this id; -1 for all.
        id: Int = "-1",
        /// For how many ticks; 1 by default, -1 for ever.
        time: Option<Int>,
        /// The old name of `time`.
        value: Option<Int>,
    }

    /// Shows an action from fightfx once.
    GameMakeAnim {
        /// The action.
        #[refers(Action(Common))]
        value: Int = "0",
        /// Draw it behind the fighters.
        under: Flag = "0",
        /// Where, from the axis.
        pos: [Length; 2] = "0, 0",
        /// The distance over which to scatter it.
        random: Option<WholeLength>,
    }

    /// Raises a cloud of dust.
    MakeDust {
        /// Where, from the axis.
        pos: [Length; 2] = "0, 0",
        /// Where to raise a second one.
        pos2: Option<(Length, Option<Length>)>,
        /// Only on every this many ticks.
        spacing: Int = "3",
    }
}
