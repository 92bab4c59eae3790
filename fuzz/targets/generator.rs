//! Writes a character from the declarations of controllers and triggers, with a fuzzer's bytes as its choices.
//!
//! Nearly all that it writes compiles, so the fuzzer's time goes on the tick and not on the parser.

use std::fmt::Write;

use crate::script::constants::Constant;
use crate::script::controllers::{ControllerType, Statedef};
use crate::script::declaration::{Declared, ParameterDeclaration};
use crate::script::kind::Kind;
use crate::script::names::Named;
use crate::script::trigger::{Bank, Counter, Function, HitVar, Math, Query, Redirect, VectorQuery};
use crate::script::value::Binary;

/// The numbers of its states and actions: some that run by themselves, and some that only others lead to.
const STATES: [&str; 8] = ["-2", "-1", "0", "1", "2", "3", "200", "5000"];
const NUMBERS: [&str; 20] = [
    "0",
    "1",
    "2",
    "3",
    "200",
    "-1",
    "5",
    "10",
    "40",
    "-8",
    ".5",
    "-2",
    "5000",
    "256",
    "65536",
    "2147483647",
    "-2147483648",
    "3.0e38",
    "-3.0e38",
    "1.0e-38",
];
const CONDITIONS: [&str; 8] =
    ["1", "Time = 0", "Time = 3", "Time % 7 = 2", "AnimTime = 0", "Random < 200", "IsHelper", "Command = \"a\""];
const CLAUSES: [&str; 12] = [
    "1.0e38 * 10",
    "1.0e38 * 10 * 0",
    "1 / 0",
    "AnimElem = 2, >= 0",
    "TimeMod = 3, 1",
    "ProjHit = 1, < 5",
    "ProjContact1 != 0",
    "Command != \"b\"",
    "StateType = A",
    "P2MoveType = H",
    "HitDefAttr = SCA, NA",
    "P4Name = \"\"",
];
const ATTRIBUTES: [&str; 4] = ["S, NA", "SCA, AA, AP, AT", "C, HT", "A, SP"];
const SYMBOLS: [&str; 10] = ["x", "a", "F", "/$D", "~9B", "DF", ">y", "x+y", "/a", "$U"];
/// Most triggers and controllers are of interest only once these have run.
const STAPLES: [ControllerType; 6] = {
    use ControllerType::*;
    [HitDef, ChangeState, Helper, Projectile, Explod, HitDef]
};

pub struct Generator<'a> {
    choices: std::slice::Iter<'a, u8>,
    text: String,
}

impl<'a> Generator<'a> {
    pub fn new(choices: &'a [u8]) -> Self {
        Self { choices: choices.iter(), text: String::new() }
    }

    /// 0 once the choices have run out, so the first of any options must be the simplest.
    pub fn below(&mut self, count: usize) -> usize {
        self.choices.next().map_or(0, |&byte| usize::from(byte) % count)
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn name<T: Named>(&mut self) -> &'static str {
        self.pick(T::ALL).1
    }

    /// Half of the time an ordinary one.
    fn number(&mut self) -> &'static str {
        let count = self.pick(&[6, NUMBERS.len()]);
        self.pick(&NUMBERS[..count])
    }

    fn line(&mut self, line: impl std::fmt::Display) {
        _ = writeln!(self.text, "{line}");
    }

    pub fn expression(&mut self, depth: usize) -> String {
        let inner = |generator: &mut Self| generator.expression(depth - 1);
        match self.below(if depth == 0 { 8 } else { 19 }) {
            0..3 => self.number().into(),
            3 => self.name::<Query>().into(),
            4 => format!("{} {}", self.name::<VectorQuery>(), self.pick(&["X", "Y"])),
            5 => format!("Const({})", self.name::<Constant>()),
            6 => format!("GetHitVar({})", self.name::<HitVar>()),
            7 => format!("({})", self.pick(&CLAUSES)),
            8..11 => format!("({} {} {})", inner(self), self.pick(&Binary::SYMBOLS).0, inner(self)),
            11 => format!("{}({})", self.name::<Function>(), inner(self)),
            12 => format!("{}({})", self.name::<Counter>(), inner(self)),
            13 => format!("{}({})", self.pick(&["-", "!", "~"]), inner(self)),
            14 => format!("{}({})", self.name::<Math>(), inner(self)),
            15 => format!("({}({}){})", self.name::<Bank>(), self.number(), self.pick(&["", " := Time", " := -1.5"])),
            16 => format!("({}{}, {})", self.name::<Redirect>(), self.pick(&["", "(1)", "(57)"]), inner(self)),
            17 => format!("{}({}, {}, {})", self.pick(&["Cond", "IfElse"]), inner(self), inner(self), inner(self)),
            _ => format!("({} {}{}, {}])", inner(self), self.pick(&["= [", "!= ("]), inner(self), inner(self)),
        }
    }

    pub fn character(&mut self) -> String {
        let (version, width) = (self.pick(&["1.1", "1.0", "04,14,2002"]), self.pick(&["320", "640", "320", "1"]));
        self.line(format_args!("[Info]\nmugenversion = {version}\nlocalcoord = {width}, 240"));
        for _ in 0..self.below(4) {
            let (title, key, _) = self.pick(Constant::ALL).0.source();
            let (x, y) = (self.number(), self.number());
            self.line(format_args!("[{title}]\n{key} = {x}, {y}"));
        }
        for name in ["a", "b", "holdfwd", "holdback", "holdup", "holddown", "recovery"] {
            let steps: Vec<_> = (0..=self.below(3)).map(|_| self.pick(&SYMBOLS)).collect();
            self.line(format_args!("[Command]\nname = \"{name}\"\ncommand = {}", steps.join(", ")));
        }
        STATES[2..].iter().for_each(|number| self.action(number));
        STATES.iter().for_each(|number| self.state(number));
        std::mem::take(&mut self.text)
    }

    fn action(&mut self, number: &str) {
        let reach = self.pick(&["200", "30", "2147483647"]);
        self.line(format_args!("[Begin Action {number}]\nClsn2Default: 1\nClsn2[0] = -20, -60, 20, 0"));
        self.line(format_args!("Clsn1Default: 1\nClsn1[0] = 0, -90, {reach}, 0"));
        for _ in 0..=self.below(3) {
            let before = self.pick(&["", "", "Loopstart\n", "Interpolate Scale\n", "Interpolate Blend\n"]);
            let (duration, scale) = (self.number(), self.pick(&["", "", ", , A, 2, -1, 30", ", H, S, 3e38, 0, 3e38"]));
            self.line(format_args!("{before}0, 0, 0, 0, {duration}{scale}"));
        }
    }

    fn state(&mut self, number: &str) {
        let count = self.below(9);
        if count == 0 {
            return;
        }
        let move_type = self.pick(&["A", "I", "A", "H"]);
        self.line(format_args!("[Statedef {number}]\nmovetype = {move_type}"));
        self.parameters(Statedef::parameters());
        for _ in 0..count {
            let kind = if self.below(3) == 0 { self.pick(&STAPLES) } else { self.pick(ControllerType::ALL).0 };
            let (persistent, in_pause) = (self.pick(&["1", "1", "0", "3", "-2147483648"]), self.below(2));
            self.line(format_args!("[State x]\ntype = {}\npersistent = {persistent}", kind.name()));
            self.line(format_args!("ignorehitpause = {in_pause}"));
            for key in &["trigger1", "trigger2", "triggerall"][..=self.below(5).saturating_sub(2)] {
                let test = if self.below(4) == 3 { self.expression(3) } else { self.pick(&CONDITIONS).into() };
                self.line(format_args!("{key} = {test}"));
            }
            self.parameters(kind.parameters());
        }
    }

    fn parameters(&mut self, declared: Vec<ParameterDeclaration>) {
        let chosen: Vec<_> = (0..self.below(10)).map(|_| self.below(declared.len().max(1))).collect();
        for (index, ParameterDeclaration { key, kinds, required, .. }) in declared.into_iter().enumerate() {
            if required || chosen.contains(&index) || matches!(&*key, "attr" | "v") {
                let values: Vec<_> = kinds.into_iter().map(|kind| self.value(kind)).collect();
                self.line(format_args!("{key} = {}", values.join(", ")));
            }
        }
    }

    fn value(&mut self, kind: Kind) -> String {
        match kind {
            Kind::Attributes => self.pick(&ATTRIBUTES).into(),
            Kind::Text => self.pick(&["\"%d %f\"", "\"%999999999d %.999999999f %s %\""]).into(),
            Kind::Prefixed => format!("{}{}", self.pick(&["", "S", "F"]), self.number()),
            Kind::Letters(_) => self.pick(&["MAFD", "H", "MA-", "MAF+"]).into(),
            Kind::Keyword(keywords) => self.pick(&(keywords.all)()).into(),
            _ if self.below(4) == 3 => self.expression(2),
            _ => self.number().into(),
        }
    }
}
