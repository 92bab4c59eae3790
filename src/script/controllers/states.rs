//! Controllers of an actor's state, animation, life and power.

use crate::script::declaration::parameters;
use crate::script::parameter::{Changed, Flag, Float, Int, Length, Prefixed, Sound};
use crate::script::words::{Assertion, MoveType, Physics, StateType};

parameters! {
    /// What happens on entering a state.
    Statedef {
        /// Standing, crouching, airborne or lying.
        state_type as "type": Changed<StateType> = "S",
        /// Idle, attacking or being hit.
        movetype: Changed<MoveType> = "I",
        /// The friction or gravity that applies.
        physics: Changed<Physics> = "N",
        /// The action to start.
        #[refers(Action(Own))]
        anim: Option<Int>,
        /// The velocity to take.
        velset: [Option<Length>; 2],
        /// The control flag to take.
        ctrl: Option<Flag>,
        /// Power to gain.
        poweradd: Option<Int>,
        /// The juggle points that this state's attack costs.
        juggle: Option<Int>,
        /// Turn to face the opponent.
        facep2: Flag = "0",
        /// Keep the last state's HitDef active.
        hitdefpersist: Flag = "0",
        /// Keep MoveHit and its kin.
        movehitpersist: Flag = "0",
        /// Keep HitCount and UniqHitCount.
        hitcountpersist: Flag = "0",
        /// The drawing priority to take.
        sprpriority: Option<Int>,
    }

    /// Goes to another state, and skips the rest of this one.
    ChangeState {
        /// The state's number.
        #[refers(State)]
        value: Int,
        /// The control flag to take.
        ctrl: Option<Flag>,
        /// The action to start.
        #[refers(Action(Own))]
        anim: Option<Int>,
    }

    /// Like ChangeState, and returns from a custom state to the actor's own states.
    SelfState {
        /// As for ChangeState.
        change as "": ChangeState,
    }

    /// Changes the state type, move type or physics without changing state.
    StateTypeSet {
        /// The new state type. `value` is the old name.
        statetype as "statetype|value": Changed<StateType> = "U",
        /// The new move type.
        movetype: Changed<MoveType> = "U",
        /// The new physics.
        physics: Changed<Physics> = "U",
    }

    /// Sets the control flag.
    CtrlSet {
        /// Whether the actor has control.
        value: Flag,
    }

    /// Starts an action from the actor's own animation file.
    ChangeAnim {
        /// The action's number.
        #[refers(Action(Own))]
        value: Int,
        /// The element to start at.
        elem: Int = "1",
    }

    /// Starts an action from the animation file of the character whose state this is.
    ChangeAnim2 {
        /// As for ChangeAnim.
        change as "": ChangeAnim,
    }

    /// Raises up to three flags for this tick.
    AssertSpecial {
        /// The first flag.
        flag: Assertion,
        /// A second flag.
        flag2: Option<Assertion>,
        /// A third flag.
        flag3: Option<Assertion>,
    }

    /// Does nothing, though its triggers are evaluated.
    Null {}

    /// Adds to life.
    LifeAdd {
        /// How much; negative for damage.
        value: Int,
        /// Whether it may take the last point.
        kill: Flag = "1",
        /// Ignore the defence multiplier.
        absolute: Flag = "0",
    }

    /// Sets life.
    LifeSet {
        /// The new life.
        value: Int,
    }

    /// Adds to power.
    PowerAdd {
        /// How much.
        value: Int,
    }

    /// Sets power.
    PowerSet {
        /// The new power.
        value: Int,
    }

    /// Scales the damage of later HitDefs.
    AttackMulSet {
        /// The multiplier.
        value: Float,
    }

    /// Scales the damage taken while in a get-hit state.
    DefenceMulSet {
        /// The multiplier.
        value: Float,
    }

    /// Stops everyone from the next tick on.
    Pause {
        /// For how many ticks.
        time: Int = "0",
        /// What goes on meanwhile.
        timing as "": PauseTiming,
    }

    /// What Pause and SuperPause share.
    PauseTiming {
        /// For how many of those ticks this actor still moves.
        movetime: Int = "0",
        /// Commands completed in this many last ticks are kept until the end.
        endcmdbuftime: Int = "0",
        /// Stop the background too.
        pausebg: Flag = "1",
    }

    /// Stops everyone and darkens the screen, for the start of a super move.
    SuperPause {
        /// For how many ticks.
        time: Int = "30",
        /// What goes on meanwhile.
        timing as "": PauseTiming,
        /// The action to show, from fightfx unless it starts with S; -1 for none.
        #[refers(Action(Common))]
        anim: Prefixed = "100",
        /// The sound to play, a common one unless it starts with S.
        #[refers(Sound(Common))]
        sound: Option<Sound>,
        /// Where to show the action, from the axis.
        pos: [Length; 2] = "0, 0",
        /// Darken everything else.
        darken: Flag = "1",
        /// Multiplies the defence of the actor's targets; 0 takes the rules' value.
        p2defmul: Float = "0",
        /// Power to gain.
        poweradd: Int = "0",
        /// Nothing hits this actor meanwhile.
        unhittable: Flag = "1",
    }
}
