//! Controllers that attack, and that say how the actor takes attacks.

use super::{AfterImage, PalFx, Shake};
use crate::script::declaration::parameters;
use crate::script::parameter::{Flag, Float, Int, Knockback, Length, Sound, Spark, WholeLength};
use crate::script::words::{AffectTeam, AnimType, Attributes, HitFlags, HitType, PosType, PriorityType};

parameters! {
    /// Arms one hit, which lands when an attack box meets a hurt box.
    HitDef {
        /// What kind of attack it is, such as `S, NA`.
        attr: Option<Attributes>,
        /// Which opponents it reaches. With P it strikes down a projectile.
        hitflag: HitFlags = "MAF",
        /// Which guards stop it; none by default.
        guardflag: Option<HitFlags>,
        /// Whom it hits: enemies, friends or both.
        affectteam: AffectTeam = "E",
        /// The victim's animation.
        animtype: AnimType = "Light",
        /// In the air; `animtype` by default.
        air_animtype: Option<AnimType>,
        /// When it falls; Back by default, unless `air.animtype` is Up or DiagUp.
        fall_animtype: Option<AnimType>,
        /// Who wins when two attacks meet, and what a tie does.
        priority: (Int, PriorityType) = "4, Hit",
        /// On a hit, and when guarded.
        damage: [Int; 2] = "0, 0",
        /// How long the attacker pauses and the victim shakes.
        pausetime: [Int; 2] = "0, 0",
        /// When guarded; `pausetime` by default.
        guard_pausetime: [Option<Int>; 2],
        /// The spark's action, from fightfx unless it starts with S; the character's constant by default.
        #[refers(Action(Common))]
        sparkno: Option<Spark>,
        /// When guarded.
        #[refers(Action(Common))]
        guard_sparkno: Option<Spark>,
        /// The spark's place: x from the victim's front, y from the attacker's axis.
        sparkxy: [WholeLength; 2] = "0, 0",
        /// A common sound, unless it starts with S.
        #[refers(Sound(Common))]
        hitsound: Option<Sound>,
        /// When guarded.
        #[refers(Sound(Common))]
        guardsound: Option<Sound>,
        /// Where it strikes a victim on the ground.
        ground_type: HitType = "High",
        /// In the air; `ground.type` by default.
        air_type: Option<HitType>,
        /// How long the victim slides.
        ground_slidetime: Int = "0",
        /// When guarded; `ground.slidetime` by default.
        guard_slidetime: Option<Int>,
        /// How long the victim reels.
        ground_hittime: Int = "0",
        /// When guarded; `ground.hittime` by default.
        guard_hittime: Option<Int>,
        /// In the air.
        air_hittime: Int = "20",
        /// Lying down.
        down_hittime: Int = "20",
        /// When a guarding victim regains control; `guard.slidetime` by default.
        guard_ctrltime: Option<Int>,
        /// In the air; `guard.ctrltime` by default.
        airguard_ctrltime: Option<Int>,
        /// How far ahead holding back starts a guard; the character's constant by default.
        guard_dist: Option<WholeLength>,
        /// The victim's gravity.
        yaccel: Length = "Const240p(.35)",
        /// The victim's velocity; a y lifts it.
        ground_velocity: [Knockback; 2] = "0, 0",
        /// When guarded; the x of `ground.velocity` by default.
        guard_velocity: Option<Length>,
        /// In the air.
        air_velocity: [Knockback; 2] = "0, 0",
        /// Guarded in the air; `air.velocity` times 1.5 and 0.5 by default.
        airguard_velocity: [Option<Length>; 2],
        /// Lying down; `air.velocity` by default.
        down_velocity: [Option<Length>; 2],
        /// How fast a cornered victim pushes the attacker back; 1.3 times `guard.velocity` by default, or 0 for an air attack.
        ground_cornerpush_veloff: Option<Length>,
        /// For a victim in the air; the ground's by default.
        air_cornerpush_veloff: Option<Length>,
        /// Lying down; the ground's by default.
        down_cornerpush_veloff: Option<Length>,
        /// When guarded; the ground's by default.
        guard_cornerpush_veloff: Option<Length>,
        /// Guarded in the air; the guard's by default.
        airguard_cornerpush_veloff: Option<Length>,
        /// Juggle points that a projectile costs. A HitDef costs its state's `juggle`.
        air_juggle: Int = "0",
        /// Moves the victim at least this far from the attacker.
        mindist: [Option<WholeLength>; 2],
        /// Moves the victim at most this far from the attacker.
        maxdist: [Option<WholeLength>; 2],
        /// Moves the victim exactly there. A third value is ignored, and a fourth binds it there for that many ticks.
 snap: [Option<WholeLength>; 4],
        /// The attacker's drawing priority after contact; 1 by default.
        p1sprpriority: Option<Int>,
        /// The old name of `p1sprpriority`.
        sprpriority: Option<Int>,
        /// The victim's drawing priority after contact.
        p2sprpriority: Int = "0",
        /// -1 turns the attacker round.
        p1facing: Int = "0",
        /// 1 faces the attacker as the victim faces, -1 the other way.
        p1getp2facing: Int = "0",
        /// 1 faces the victim towards the attacker, -1 away.
        p2facing: Int = "0",
        /// The attacker's state after a hit.
        #[refers(State)]
        p1stateno: Option<Int>,
        /// The victim's state after a hit.
        #[refers(State)]
        p2stateno: Option<Int>,
        /// Whether `p2stateno` is one of the attacker's states, or without it the usual get-hit state is; by default if `p2stateno` is given.
        p2getp1state: Option<Flag>,
        /// Stands a crouching victim up; by default if `ground.velocity` has a y.
        forcestand: Option<Flag>,
        /// Knocks the victim down.
        fall: Flag = "0",
        /// Knocks down a victim in the air.
        air_fall: Option<Flag>,
        /// Ends a fall under way.
        forcenofall: Flag = "0",
        /// The bounce's x velocity; unchanged by default.
        fall_xvelocity: Option<Length>,
        /// The bounce's y velocity.
        fall_yvelocity: Length = "Const240p(-4.5)",
        /// Whether the victim may recover in the air.
        fall_recover: Flag = "1",
        /// After how many ticks.
        fall_recovertime: Int = "4",
        /// Damage on landing.
        fall_damage: Int = "0",
        /// Whether a victim lifted from lying bounces.
        down_bounce: Flag = "0",
        /// The id by which chains and Target controllers know this hit.
        id: Int = "0",
        /// Hits only a victim reeling from this id.
        chainid: Int = "-1",
        /// Misses a victim reeling from these ids.
        nochainid: [Int; 2] = "-1, -1",
        /// Hits one victim only; by default for throws.
        hitonce: Option<Flag>,
        /// Whether a hit may take the last point of life.
        kill: Flag = "1",
        /// When guarded.
        guard_kill: Flag = "1",
        /// On landing.
        fall_kill: Flag = "1",
        /// How many hits it counts as.
        numhits: Int = "1",
        /// The attacker's power, on a hit and when guarded; by default from the damage.
        getpower: [Option<Int>; 2],
        /// The victim's power, likewise.
        givepower: [Option<Int>; 2],
        /// Colours the victim.
        palfx as "palfx.": PalFx,
        /// Shakes the screen on a hit.
        envshake as "envshake.": Shake,
        /// Shakes the screen on landing.
        fall_envshake as "fall.envshake.": Shake,
    }

    /// Arms a counter, which catches an attack when their attack boxes meet.
    ReversalDef {
        /// The attacks that it catches.
        reversal_attr: Attributes,
        /// What it does to the attacker.
        hit as "": HitDef,
    }

    /// Fires a projectile, which belongs to the root player.
    Projectile {
        /// The id by which triggers know it.
        projid: Int = "0",
        /// Its action.
        #[refers(Action(Own))]
        projanim: Int = "0",
        /// Its action after its last hit.
        #[refers(Action(Own))]
        projhitanim: Int = "-1",
        /// Its action when it expires; `projhitanim` by default.
        #[refers(Action(Own))]
        projremanim: Option<Int>,
        /// Its action when another cancels it; `projremanim` by default.
        #[refers(Action(Own))]
        projcancelanim: Option<Int>,
        /// Its size.
        projscale: [Float; 2] = "1, 1",
        /// Whether it goes after its last hit.
        projremove: Flag = "1",
        /// The ticks after which it expires; -1 for never.
        projremovetime: Int = "-1",
        /// Its velocity, with x forward.
        velocity: [Length; 2] = "0, 0",
        /// Its velocity while it goes.
        remvelocity: [Length; 2] = "0, 0",
        /// Added to the velocity on each tick.
        accel: [Length; 2] = "0, 0",
        /// Multiplies the velocity on each tick.
        velmul: [Float; 2] = "1, 1",
        /// How many times it hits.
        projhits: Int = "1",
        /// Ticks between its hits.
        projmisstime: Int = "0",
        /// Its strength against other projectiles.
        projpriority: Int = "1",
        /// Its drawing priority.
        projsprpriority: Int = "3",
        /// How far past the screen's edge it expires.
        projedgebound: WholeLength = "Const240p(40)",
        /// How far past the stage's edge it expires.
        projstagebound: WholeLength = "Const240p(40)",
        /// The least and greatest y at which it lives.
        projheightbound: [WholeLength; 2] = "Const240p(-240), Const240p(1)",
        /// Where it starts, with x forward.
        offset: [WholeLength; 2] = "0, 0",
        /// What the offset is from.
        postype: PosType = "p1",
        /// Not 0 to cast a shadow.
        projshadow: [Int; 3] = "0, 0, 0",
        /// Ticks of SuperPause through which it moves.
        supermovetime: Int = "0",
        /// Ticks of Pause through which it moves.
        pausemovetime: Int = "0",
        /// Ignore the owner's later palette changes.
        #[since(V1_1)]
        ownpal: Flag = "0",
        /// With `ownpal`, the palette to use.
        #[since(V1_1)]
        remappal: [Int; 2] = "-1, 0",
        /// Its trail.
        afterimage as "afterimage.": AfterImage,
        /// Its hit.
        hit as "": HitDef,
    }

    /// Changes the current HitDef's guard distance.
    AttackDist {
        /// The new distance.
        value: WholeLength,
    }

    /// Adds to the hit counts.
    HitAdd {
        /// How many.
        value: Int,
    }

    /// Zeroes MoveHit, MoveGuarded, MoveContact and MoveReversed.
    MoveHitReset {}

    /// Lets only some attacks hit the actor.
    HitBy {
        /// The attacks, for the first slot.
        value: Option<Attributes>,
        /// The attacks, for the second slot.
        value2: Option<Attributes>,
        /// For how many ticks.
        time: Int = "1",
    }

    /// Keeps some attacks from hitting the actor.
    NotHitBy {
        /// As for HitBy.
        slots as "": HitBy,
    }

    /// Sends the actor to a state of its choice when some attacks hit it.
    HitOverride {
        /// The attacks.
        attr: Attributes = "",
        /// The state.
        #[refers(State)]
        stateno: Int = "-1",
        /// Which of the 8 slots to set.
        slot: Int = "0",
        /// For how many ticks; -1 for ever.
        time: Int = "1",
        /// Take the hit as if in the air.
        forceair: Flag = "0",
    }

    /// Takes the velocity of the last hit.
    HitVelSet {
        /// Sideways.
        x: Flag = "0",
        /// Vertically.
        y: Flag = "0",
    }

    /// Takes the bounce velocity of the last hit.
    HitFallVel {}

    /// Says whether the actor is falling.
    HitFallSet {
        /// 1 or 0; -1 leaves it.
        value: Int = "-1",
        /// Ignored, as in M.U.G.E.N 1.1.
        xvel: Option<Length>,
        /// Likewise.
        yvel: Option<Length>,
    }

    /// Takes the fall damage of the last hit, once.
    HitFallDamage {}
}
