//! The declaration of every trigger, grouped by how it is written. `fight::machine::triggers` gives their values.

use super::names::names;

names! {
    /// Triggers that are just a name.
    Query {
        /// The CPU's level from 1 to 8, or 0 for a person.
        #[needs(V1_0)]
        AiLevel = "AILevel",
        /// 1 until knocked out.
        Alive,
        /// The number of the action being shown.
        Anim,
        /// Ticks since the action's end: negative while it plays, 0 as it ends.
        AnimTime,
        /// The stage x of the screen edge behind.
        #[needs(V1_1)]
        BackEdge,
        /// The distance from the back of the edge width to the screen edge behind.
        BackEdgeBodyDist,
        /// The distance from the axis to the screen edge behind.
        BackEdgeDist,
        /// The stage y of the screen's bottom.
        #[needs(V1_1)]
        BottomEdge,
        /// The camera's zoom factor.
        #[needs(V1_1)]
        CameraZoom,
        /// 1 once a fall may be recovered from.
        CanRecover,
        /// The control flag.
        Ctrl,
        /// 1 if the round ended in a draw.
        DrawGame,
        /// Euler's number.
        E,
        /// 1 facing right, -1 facing left.
        Facing,
        /// The stage x of the screen edge in front.
        #[needs(V1_1)]
        FrontEdge,
        /// The distance from the front of the edge width to the screen edge in front.
        FrontEdgeBodyDist,
        /// The distance from the axis to the screen edge in front.
        FrontEdgeDist,
        /// The height of the visible part of the stage.
        GameHeight,
        /// Ticks since the match began.
        GameTime,
        /// The width of the visible part of the stage.
        GameWidth,
        /// Hits landed in this state, counting several victims of one hit once.
        HitCount,
        /// 1 if the last hit taken makes the actor fall.
        HitFall,
        /// 1 once the last hit's hittime has run out.
        HitOver,
        /// Ticks left of the attacker's pause after a hit.
        HitPauseTime,
        /// 1 once the victim has stopped shaking.
        HitShakeOver,
        /// The actor's unique number.
        Id = "ID",
        /// 1 within the guard distance of an enemy attack or projectile.
        InGuardDist,
        /// 1 on the home team, which is p1's in a versus match.
        IsHomeTeam,
        /// The stage x of the screen's left edge.
        #[needs(V1_1)]
        LeftEdge,
        /// Life left.
        Life,
        /// Life when full.
        LifeMax,
        /// 1 if the team lost the round.
        Lose,
        /// 1 if the team lost the round by K.O.
        LoseKo = "LoseKO",
        /// 1 if the team lost the round on time.
        LoseTime,
        /// The number of the match in an arcade run, or 1.
        MatchNo,
        /// 1 once the match is decided and the win poses begin.
        MatchOver,
        /// Ticks since this state's attack hit or was guarded, from 1; otherwise 0.
        MoveContact,
        /// Ticks since this state's attack was guarded, from 1; otherwise 0.
        MoveGuarded,
        /// Ticks since this state's attack hit, from 1; otherwise 0.
        MoveHit,
        /// Ticks since this state's attack was reversed, from 1; otherwise 0.
        MoveReversed,
        /// The number of opposing players.
        NumEnemy,
        /// The number of partners.
        NumPartner,
        /// The number of the player's live projectiles.
        NumProj,
        /// The opponent's life.
        P2Life,
        /// The opponent's state number.
        P2StateNo,
        /// The chosen palette, from 1 to 12.
        PalNo,
        /// The circle constant.
        Pi,
        /// The power gauge, which helpers and partners share.
        Power,
        /// Power when full.
        PowerMax,
        /// The state before this one.
        PrevStateNo,
        /// A fresh random number from 0 to 999.
        Random,
        /// The stage x of the screen's right edge.
        #[needs(V1_1)]
        RightEdge,
        /// The round's number, from 1.
        RoundNo,
        /// Rounds that this player has already played in the match.
        RoundsExisted,
        /// 0 fade-in, 1 intro, 2 fight, 3 decided, 4 win poses.
        RoundState,
        /// The screen's height, whatever the zoom.
        #[needs(V1_1)]
        ScreenHeight,
        /// The screen's width, whatever the zoom.
        #[needs(V1_1)]
        ScreenWidth,
        /// Always 0: nobody waits outside the fight.
        Standby,
        /// The current state's number.
        StateNo,
        /// The old name of Time.
        StateTime,
        /// 1 for the left team and 2 for the right.
        TeamSide,
        /// Always 60.
        TicksPerSecond,
        /// Ticks spent in this state, from 0.
        Time,
        /// The stage y of the screen's top.
        #[needs(V1_1)]
        TopEdge,
        /// Hits landed in this state, counting each victim.
        UniqHitCount,
        /// 1 if the team won the round.
        Win,
        /// 1 if the team won the round by K.O.
        WinKo = "WinKO",
        /// 1 if the team won the round with full life.
        WinPerfect,
        /// 1 if the team won the round on time.
        WinTime,
    }
}

names! {
    /// Triggers that are followed by `X` or `Y`.
    VectorQuery {
        /// The camera's position on the stage.
        CameraPos,
        /// The velocity that the last hit gave.
        HitVel,
        /// The distance between the actor's front and the opponent's.
        P2BodyDist,
        /// The distance to the opponent's axis, positive in front.
        P2Dist,
        /// The distance to the parent's axis, positive in front.
        ParentDist,
        /// The position: x from the centre of the screen, y from the ground.
        Pos,
        /// The distance to the root's axis, positive in front.
        RootDist,
        /// The position from the screen's top left corner.
        ScreenPos,
        /// The velocity, with x positive forward.
        Vel,
    }
}

names! {
    Axis {
        X,
        Y,
        Z,
    }
}

names! {
    /// Triggers that take one expression in brackets.
    Function {
        /// The element that will be shown this many ticks from now.
        AnimElemNo,
        /// Ticks since this element began: negative before it.
        AnimElemTime,
        /// 1 if the animation file in use has this action.
        AnimExist,
        /// A length for a screen 320 wide, in the character's own units.
        Const240p,
        /// A length for a screen 640 wide, in the character's own units.
        Const480p,
        /// A length for a screen 1280 wide, in the character's own units.
        Const720p,
        /// The number of the player's live projectiles with this projid.
        NumProjId = "NumProjID",
        /// 1 if an actor has this ID.
        PlayerIdExist = "PlayerIDExist",
        /// Ticks since a projectile with this projid (0 for any) was cancelled, or -1.
        ProjCancelTime,
        /// Ticks since a projectile with this projid (0 for any) hit or was guarded, or -1.
        ProjContactTime,
        /// Ticks since a projectile with this projid (0 for any) was guarded, or -1.
        ProjGuardedTime,
        /// Ticks since a projectile with this projid (0 for any) hit, or -1.
        ProjHitTime,
        /// 1 if the actor's own animation file has this action.
        SelfAnimExist,
    }
}

names! {
    /// Triggers that may take an id in brackets.
    Counter {
        /// 1 for a helper, or for one with this id.
        IsHelper,
        /// The number of the actor's explods, or of those with this id.
        NumExplod,
        /// The number of the player's helpers, or of those with this id.
        NumHelper,
        /// The number of the actor's targets, or of those hit with this id.
        NumTarget,
    }
}

names! {
    /// Functions of one number.
    Math {
        /// The size of a number, without its sign.
        Abs,
        /// The arc cosine, in radians.
        Acos,
        /// The arc sine, in radians.
        Asin,
        /// The arc tangent, in radians.
        Atan,
        /// Rounds up to an integer.
        Ceil,
        /// The cosine of an angle in radians.
        Cos,
        /// E raised to this power.
        Exp,
        /// Rounds down to an integer.
        Floor,
        /// The natural logarithm.
        Ln,
        /// The sine of an angle in radians.
        Sin,
        /// The tangent of an angle in radians.
        Tan,
    }
}

names! {
    /// Variables, which take an index in brackets and may stand before `:=`.
    Bank {
        /// An integer variable, from 0 to 59.
        Var,
        /// A real variable, from 0 to 39.
        FVar,
        /// An integer variable of the common states, from 0 to 4.
        SysVar,
        /// A real variable of the common states, from 0 to 4.
        SysFVar,
    }
}

impl Bank {
    pub const fn size(self) -> usize {
        match self {
            Self::Var => 60,
            Self::FVar => 40,
            Self::SysVar | Self::SysFVar => 5,
        }
    }
}

names! {
    /// Triggers that are compared with a quoted name, in any letter case.
    NameQuery {
        /// The character's author.
        AuthorName,
        /// The character's name.
        Name,
        /// The same as Name.
        P1Name,
        /// The opponent's name.
        P2Name,
        /// The partner's name.
        P3Name,
        /// The second opponent's name.
        P4Name,
    }
}

names! {
    /// Triggers with a syntax of their own.
    Special {
        /// `AnimElem = n` on the first tick of element n; `AnimElem = n, >= t` compares the ticks since then.
        AnimElem,
        /// `Command = "name"` while that command is true.
        Command,
        /// `Cond(test, yes, no)` evaluates only the branch that it chooses.
        Cond,
        /// `Const(name)` is one of the character's constants.
        Const,
        /// `GetHitVar(name)` is a fact about the last hit taken.
        GetHitVar,
        /// `HitDefAttr = SC, NA, SA` if the current HitDef has such an attr.
        HitDefAttr,
        /// `IfElse(test, yes, no)` evaluates all three and chooses.
        IfElse,
        /// `Log(base, number)`.
        Log,
        /// `MoveType = A`, `I` or `H`.
        MoveType,
        /// The opponent's MoveType.
        P2MoveType,
        /// The opponent's StateType.
        P2StateType,
        /// `ProjContact[id] = 1` just after a projectile hit or was guarded; `= 1, < t` compares the ticks since.
        ProjContact,
        /// Like ProjContact, for a guard.
        ProjGuarded,
        /// Like ProjContact, for a hit.
        ProjHit,
        /// `StageVar(info.name) = "name"`, and likewise `info.displayname` and `info.author`.
        #[needs(V1_0)]
        StageVar,
        /// `StateType = S`, `C`, `A` or `L`.
        StateType,
        /// `TeamMode = Single`, `Simul` or `Turns`.
        TeamMode,
        /// `TimeMod = divisor, remainder` compares Time modulo the divisor.
        TimeMod,
    }
}

names! {
    /// What may stand before a comma and a trigger, to ask it of another actor.
    Redirect {
        /// The first opposing player, or `Enemy(n)` from 0.
        Enemy,
        /// The nearest opposing player, or `EnemyNear(n)` from 0.
        EnemyNear,
        /// The player's first helper, or `Helper(id)`.
        Helper,
        /// The actor that made this helper.
        Parent,
        /// The other player of the team.
        Partner,
        /// `PlayerID(id)` is the actor with that ID.
        PlayerId = "PlayerID",
        /// The player that this helper belongs to.
        Root,
        /// The first target, or `Target(id)` for one hit with that id.
        Target,
    }
}

names! {
    StageVar {
        Name = "info.name",
        DisplayName = "info.displayname",
        Author = "info.author",
    }
}

names! {
    /// The arguments of `GetHitVar`.
    HitVar {
        AirType = "airtype",
        AnimType = "animtype",
        ChainId = "chainid",
        CtrlTime = "ctrltime",
        Damage = "damage",
        Fall = "fall",
        FallCount = "fallcount",
        FallDamage = "fall.damage",
        FallEnvShakeAmplitude = "fall.envshake.ampl",
        FallEnvShakeDirection = "fall.envshake.dir",
        FallEnvShakeFrequency = "fall.envshake.freq",
        FallEnvShakePhase = "fall.envshake.phase",
        FallEnvShakeTime = "fall.envshake.time",
        FallKill = "fall.kill",
        FallRecover = "fall.recover",
        FallRecoverTime = "fall.recovertime",
        FallTime = "fall.time",
        FallXVelocity = "fall.xvel",
        FallYVelocity = "fall.yvel",
        GroundType = "groundtype",
        Guarded = "guarded",
        HitCount = "hitcount",
        HitId = "hitid",
        HitShakeTime = "hitshaketime",
        HitTime = "hittime",
        IsBound = "isbound",
        RecoverTime = "recovertime",
        SlideTime = "slidetime",
        Type = "type",
        XOffset = "xoff",
        XVelocity = "xvel",
        XVelocityAdd = "xveladd",
        YAcceleration = "yaccel",
        YOffset = "yoff",
        YVelocity = "yvel",
        YVelocityAdd = "yveladd",
        ZOffset = "zoff",
    }
}

impl Counter {
    /// Stands for no ID at all.
    pub const ANY: i32 = -1;

    pub fn id(id: i32) -> Option<i32> {
        (id != Self::ANY).then_some(id)
    }
}

impl Query {
    /// Those that are always an integer, and quick to read.
    #[inline]
    pub fn is_plain_integer(self) -> bool {
        use Query::*;
        matches!(
            self,
            AiLevel
                | Alive
                | Anim
                | AnimTime
                | CanRecover
                | Ctrl
                | Facing
                | GameTime
                | HitCount
                | HitFall
                | HitOver
                | HitPauseTime
                | HitShakeOver
                | Id
                | IsHomeTeam
                | Life
                | LifeMax
                | MoveContact
                | MoveGuarded
                | MoveHit
                | MoveReversed
                | NumEnemy
                | NumPartner
                | PalNo
                | Power
                | PowerMax
                | PrevStateNo
                | RoundNo
                | RoundsExisted
                | RoundState
                | StateNo
                | StateTime
                | Time
                | UniqHitCount
        )
    }

    /// These make the actor note where the edges are, which a corner push can show.
    pub fn measures_to_an_edge(self) -> bool {
        matches!(self, Self::BackEdgeBodyDist | Self::BackEdgeDist | Self::FrontEdgeBodyDist | Self::FrontEdgeDist)
    }
}
