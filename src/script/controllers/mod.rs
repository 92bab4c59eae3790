//! The declaration of every state controller: its parameters, their defaults and their help.
//! `fight::machine::controllers` carries them out.

mod hits;
mod looks;
mod motion;
mod sounds;
mod spawns;
mod states;
mod targets;
mod variables;

pub use self::{hits::*, looks::*, motion::*, sounds::*, spawns::*, states::*, targets::*, variables::*};
use super::declaration::{Declared, Field, ParameterDeclaration, Reader, Spec};
use super::names::Named;
use super::names::names;
use super::words::TransType;
use crate::format::text::{Entry, Section, after_prefix};

macro_rules! controllers {
    ($($name:ident $(= $spelling:literal)?,)*) => {
        names! { ControllerType { $($name $(= $spelling)?,)* } }

        /// What a controller does, with its parameters.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Operation {
            $($name(Box<$name>),)*
        }

        impl ControllerType {
            pub fn read(self, reader: &mut Reader) -> Option<Operation> {
                Some(match self {
                    $(Self::$name => Operation::$name(Box::new(Field::read(reader, "", Spec::TOP)?)),)*
                })
            }

            pub fn help(self) -> &'static str {
                match self {
                    $(Self::$name => $name::HELP,)*
                }
            }

            pub fn parameters(self) -> Vec<ParameterDeclaration> {
                match self {
                    $(Self::$name => $name::parameters(),)*
                }
            }
        }
    };
}

controllers! {
    AfterImage, AfterImageTime, AllPalFx = "AllPalFX", AngleAdd, AngleDraw, AngleMul, AngleSet, AppendToClipboard,
    AssertSpecial, AttackDist, AttackMulSet, BgPalFx = "BGPalFX", BindToParent, BindToRoot, BindToTarget,
    ChangeAnim, ChangeAnim2, ChangeState, ClearClipboard, CtrlSet, DefenceMulSet, DestroySelf, DisplayToClipboard,
    EnvColor, EnvShake, Explod, ExplodBindTime, FallEnvShake, ForceFeedback, GameMakeAnim, Gravity, Helper, HitAdd,
    HitBy, HitDef, HitFallDamage, HitFallSet, HitFallVel, HitOverride, HitVelSet, LifeAdd, LifeSet, MakeDust,
    ModifyExplod, MoveHitReset, NotHitBy, Null, Offset, PalFx = "PalFX", ParentVarAdd, ParentVarSet, Pause,
    PlayerPush, PlaySnd, PosAdd, PosFreeze, PosSet, PowerAdd, PowerSet, Projectile, RemapPal, RemoveExplod,
    ReversalDef, ScreenBound, SelfState, SndPan, SprPriority, StateTypeSet, StopSnd, SuperPause, TargetBind,
    TargetDrop, TargetFacing, TargetLifeAdd, TargetPowerAdd, TargetState, TargetVelAdd, TargetVelSet, Trans, Turn,
    VarAdd, VarRandom, VarRangeSet, VarSet, VelAdd, VelMul, VelSet, VictoryQuote, Width, Zoom,
}

impl ControllerType {
    /// Whether M.U.G.E.N loads anything at all for this parameter: it never reads it, or not beside the others here.
    pub fn overlooks(self, entry: &Entry, section: &Section) -> bool {
        let has = |key| section.entry(key).is_some();
        let is_any = |keys: &[&str]| keys.iter().any(|key| entry.is(key));
        match self {
            Self::ForceFeedback => is_any(&["waveform", "time", "freq", "ampl", "self"]),
            Self::HitFallSet => is_any(&["xvel", "yvel"]),
            Self::SuperPause => is_any(&["movetime", "endcmdbuftime", "pausebg"]),
            Self::Explod | Self::ModifyExplod => {
                let blends = section.text("trans").and_then(TransType::from_name).is_some();
                entry.is("under") || entry.is("alpha") && !blends || entry.is("velocity") && has("vel")
            }
            Self::Projectile if after_prefix(entry.key, "afterimage.").is_some() => !has("afterimage.time"),
            Self::HitDef | Self::ReversalDef | Self::Projectile => {
                entry.is("projshadow") || entry.is("sprpriority") && has("p1sprpriority")
            }
            Self::Width => entry.is("value") && (has("edge") || has("player")),
            Self::HitBy | Self::NotHitBy => entry.is("value2") && has("value"),
            Self::AfterImageTime | Self::ExplodBindTime => entry.is("value") && has("time"),
            Self::VarRangeSet => entry.is("fvalue") && has("value"),
            _ => false,
        }
    }
}
