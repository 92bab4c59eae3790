//! Compiles state files into states: a Statedef and its controllers, each with its triggers.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::commands::Commands;
use super::controllers::{ControllerType, Operation, Statedef};
use super::declaration::{Field, Reader, Spec};
use super::expression::Expression;
use super::names::Named;
use super::parser::Vocabulary;
use super::program::{Occasion, Program};
use crate::format::cns;
use crate::format::number::Number;
use crate::format::problem::{Location, Problem, Severity, Span};
use crate::format::text::{Entry, Section, Text, after_prefix, show};

/// Even an empty state takes some work to enter.
const LEAST_SIZE: usize = 1024;
/// Controllers past this many in one state share the `persistent` counts of the first ones.
pub const COUNTED_CONTROLLERS: usize = 512;

#[derive(Clone, Debug)]
pub struct State {
    pub number: i32,
    pub header: Statedef,
    pub controllers: Vec<Controller>,
    /// The controllers' triggers, optimised for each `Occasion`.
    programs: [[OnceLock<Box<Program>>; 2]; 2],
    /// The bytes of its code, which stand for the work of running it.
    pub size: usize,
    /// The file that holds it.
    pub text: Arc<Text>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Controller {
    pub operation: Operation,
    /// 0 runs once, and N sits out N - 1 ticks. M.U.G.E.N keeps it in a byte
    /// (`controllers/persistent-large-and-negative`).
    pub persistent: i32,
    pub ignore_hit_pause: bool,
    pub kind: ControllerType,
    /// Whether any of its parameters has a `:=`.
    pub assigns: bool,
    /// The `triggerall` lines.
    pub required: Vec<TriggerLine>,
    /// The lines of `trigger1`, `trigger2` and so on.
    pub groups: Vec<Vec<TriggerLine>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct TriggerLine {
    /// Equal lines of one file share it.
    pub expression: Arc<Expression>,
    /// Where the expression starts.
    pub span: Span,
}

impl Controller {
    /// Every `triggerall` must hold, and then all of one group. No line is tested that cannot matter any more.
    #[inline]
    pub fn is_triggered(&self, mut holds: impl FnMut(&TriggerLine) -> bool) -> bool {
        self.required.iter().all(&mut holds) && self.groups.iter().any(|group| group.iter().all(&mut holds))
    }

    pub fn trigger_lines(&self) -> impl Iterator<Item = &TriggerLine> {
        self.required.iter().chain(self.groups.iter().flatten())
    }
}

impl State {
    /// It is compiled when it is first run, as most states never are.
    #[inline]
    pub fn program(&self, occasion: Occasion, commands: &Commands) -> &Program {
        let program = &self.programs[usize::from(occasion.is_watched)][usize::from(occasion.in_hit_pause)];
        match program.get() {
            Some(program) => program,
            None => self.compile_into(program, occasion, commands),
        }
    }

    #[cold]
    #[inline(never)]
    fn compile_into<'a>(
        &self,
        program: &'a OnceLock<Box<Program>>,
        occasion: Occasion,
        commands: &Commands,
    ) -> &'a Program {
        let is_special = (-3..0).contains(&self.number);
        program.get_or_init(|| Box::new(Program::compile(&self.controllers, commands, occasion, !is_special)))
    }

    pub fn locate(&self) -> Location {
        self.text.locate(self.span)
    }
}

/// Collects a character's states from its files. The first definition wins (`loading/duplicate-statedefs`).
pub struct StateCompiler<'a> {
    vocabulary: Vocabulary<'a>,
    states: BTreeMap<i32, State>,
}

impl<'a> StateCompiler<'a> {
    pub fn new(vocabulary: Vocabulary<'a>) -> Self {
        Self { vocabulary, states: BTreeMap::new() }
    }

    /// `may_be_overridden` is true of the common states, which a character is meant to replace.
    pub fn add<'t>(
        &mut self,
        text: &'t Arc<Text>,
        sections: &'t [Section<'t>],
        may_be_overridden: bool,
        problems: &mut Vec<Problem>,
    ) {
        let mut known = Known::default();
        for statedef in cns::parse(text, sections, problems) {
            match self.states.get(&statedef.number) {
                None => {
                    let state = self.compile(text, &statedef, &mut known, problems);
                    self.states.extend(state.map(|state| (state.number, state)));
                }
                Some(_) if may_be_overridden => {}
                Some(first) => {
                    let message =
                        format!("state {} is already defined at {}, which wins", first.number, first.locate());
                    problems.push(Problem::warning(text.locate(statedef.header.span), "duplicate-state", message));
                }
            }
        }
    }

    /// Sorted by number.
    pub fn finish(self) -> Vec<State> {
        self.states.into_values().collect()
    }

    fn compile<'t>(
        &self,
        text: &'t Arc<Text>,
        statedef: &cns::Statedef<'t>,
        known: &mut Known<'t>,
        problems: &mut Vec<Problem>,
    ) -> Option<State> {
        let span = statedef.header.span;
        let mut reader = Reader::new(text, statedef.header, self.vocabulary, problems);
        reader.ignores_extra_values_of = self.vocabulary.version.ignores_extra_values().then_some("velset");
        let (is_special, earlier) = ((-3..0).contains(&statedef.number), reader.problems.len());
        let header = Statedef::read(&mut reader, "", Spec::TOP)?;
        if is_special {
            reader.problems[earlier..].iter_mut().for_each(|problem| problem.severity = Severity::Warning);
        }
        if statedef.controllers.is_empty() {
            reader.refuse(span, "empty-state", "a state needs at least one controller".into());
        }
        reader.finish("Statedef");
        let mut controllers = Vec::with_capacity(statedef.controllers.len());
        for section in statedef.controllers {
            controllers.extend(controller(Reader::new(text, section, self.vocabulary, problems), section, known));
        }

        let lines = std::iter::once(statedef.header).chain(statedef.controllers).flat_map(|section| &section.lines);
        let size = LEAST_SIZE + lines.map(|line| line.text.len()).sum::<usize>();
        Some(State {
            number: statedef.number,
            header,
            controllers,
            programs: Default::default(),
            size,
            text: text.clone(),
            span,
        })
    }
}

/// What a file's values have meant so far. Large characters repeat most of their lines many times over.
#[derive(Default)]
struct Known<'t> {
    kinds: HashMap<&'t [u8], Option<ControllerType>>,
    /// Only those without a problem, as each problem is reported where it is.
    triggers: HashMap<&'t [u8], Arc<Expression>>,
}

fn controller<'t>(mut reader: Reader<'_, 't>, section: &Section, known: &mut Known<'t>) -> Option<Controller> {
    let entry = reader.take(|key| key.eq_ignore_ascii_case(b"type")).or_else(|| reader.missing("type"))?;
    let Some(kind) = *known.kinds.entry(entry.value).or_insert_with(|| ControllerType::from_name(entry.value)) else {
        let message = format!("`{}` is not a controller", show(entry.value));
        reader.refuse(entry.value_span, "unknown-controller", message);
        return None;
    };
    let (required, groups) = triggers(&mut reader, known);
    let earlier = reader.problems.len();
    reader.has_assignment = false;
    let (operation, assigns) = (kind.read(&mut reader), reader.has_assignment);
    for problem in &mut reader.problems[earlier..] {
        let is_its = |entry: &Entry| reader.text.locate(entry.key_span).span.line == problem.location.span.line;
        if section.entries().find(is_its).is_some_and(|entry| kind.overlooks(&entry, section)) {
            problem.severity = Severity::Warning;
        }
    }
    let [persistent, ignore_hit_pause] = ["persistent", "ignorehitpause"].map(|key| {
        // An Explod has taken its `ignorehitpause` already.
        let entry = reader.take(|written| written.eq_ignore_ascii_case(key.as_bytes()));
        entry
            .or_else(|| {
                matches!(kind, ControllerType::Explod | ControllerType::ModifyExplod).then(|| section.entry(key))?
            })
            .map(|entry| i32::read(entry.value))
    });
    // Authors switch a controller off by making it Null, and leave its parameters.
    if kind != ControllerType::Null {
        reader.finish(kind.name());
    }
    Some(Controller {
        operation: operation?,
        persistent: persistent.unwrap_or(1),
        ignore_hit_pause: ignore_hit_pause.is_some_and(|flag| flag != 0),
        kind,
        assigns,
        required,
        groups,
        span: section.span,
    })
}

/// The `triggerall` lines, and the groups, which count from 1 up to the first gap (`loading/trigger-keys`).
fn triggers<'t>(reader: &mut Reader<'_, 't>, known: &mut Known<'t>) -> (Vec<TriggerLine>, Vec<Vec<TriggerLine>>) {
    let mut numbered =
        reader.take_all(|entry| Some((group_number(entry.key)?, entry.key_span, entry.value, entry.value_span)));
    numbered.sort_by_key(|&(number, ..)| number);
    let mut runs = numbered.chunk_by(|one, other| one.0 == other.0).peekable();
    let mut group = |number: usize| {
        let run = runs.next_if(|run| run[0].0 == number)?;
        Some(
            run.iter()
                .map(|&(_, _, text, span)| TriggerLine { expression: trigger(reader, known, text, span), span })
                .collect(),
        )
    };
    let (required, groups): (_, Vec<_>) = (group(0).unwrap_or_default(), (1..).map_while(group).collect());
    if groups.is_empty() {
        reader.missing::<()>("trigger1");
    } else if let Some(&[(_, key, ..), ..]) = runs.next() {
        let message = format!("there is no trigger{}, so this and later groups are ignored", groups.len() + 1);
        reader.warn(key, "trigger-gap", message);
    }
    (required, groups)
}

/// 0 for `triggerall`.
fn group_number(key: &[u8]) -> Option<usize> {
    match after_prefix(key, "trigger")? {
        digits @ [b'1'..=b'9', ..] => digits.iter().try_fold(0_usize, |number, digit| {
            number.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)? as usize)
        }),
        rest => rest.eq_ignore_ascii_case(b"all").then_some(0),
    }
}

/// A line that cannot be read is false.
fn trigger<'t>(reader: &mut Reader<'_, 't>, known: &mut Known<'t>, text: &'t [u8], span: Span) -> Arc<Expression> {
    if let Some(expression) = known.triggers.get(text) {
        return expression.clone();
    }
    let earlier = reader.problems.len();
    let expression = Arc::new(reader.parse_value(text, span, false, None).unwrap_or(Expression::ZERO));
    if reader.problems.len() == earlier {
        known.triggers.insert(text, expression.clone());
    }
    expression
}

#[cfg(test)]
mod tests {
    use crate::script::sample::assert_loading_finds;

    #[test]
    fn states_controllers_and_triggers_are_numbered_and_named() {
        let text = "
            [Statedef 200]
            [State 200]
            type = VelSett
          ;        ^^^^^^^ unknown-controller
            trigger1 = 1
            [State 200]
            type = Null
            trigger1 = 1
            trigger3 = 1
          ; ^^^^^^^^ trigger-gap
            [Statedef 200]
          ; ^^^^^^^^^^^^^^ duplicate-state
            [Statedef 210]
          ; ^^^^^^^^^^^^^^ empty-state";
        assert_loading_finds(text);
    }
}
