//! Puts one step before each run of steps that it can stand for, and drops those that nothing leads to.

use super::{END, Label, Program, Step, Switch, Test, WholeRange, push};
use crate::script::commands::CommandSet;

/// The tests that one step may stand for. With fewer it would not pay, and with more it would take long to make.
const COMMANDS_AT_ONCE: [usize; 2] = [3, 32];
const CASES_AT_ONCE: [usize; 2] = [4, 48];

pub fn add(mut program: Program) -> Program {
    let (plain, start) = (std::mem::take(&mut program.steps), program.start);
    Copier { program, plain: &plain, labels: vec![[None; 4]; plain.len()], originals: Vec::new() }.copy_from(start)
}

struct Copier<'a> {
    program: Program,
    plain: &'a [Step],
    /// The copies of each plain step, by `Arrival`.
    labels: Vec<[Option<Label>; 4]>,
    /// The plain step that each copy is of.
    originals: Vec<Label>,
}

/// What the step before has done.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Afresh,
    /// It has tested a command, so a shortcut for commands has been tried already or would not pay.
    AmongCommands,
    /// It has read the number that this one tests.
    WithNumber,
    /// It has tested that number again, so the same goes for a switch.
    AmongCases,
}

impl Copier<'_> {
    /// Copies the steps that can be reached, in the order in which they are met.
    fn copy_from(mut self, start: Label) -> Program {
        self.program.start = self.copy(start, Arrival::Afresh);
        for index in 0.. {
            let Some(&Step { test, next, .. }) = self.program.steps.get(index) else { break };
            if let Test::Switch(switch) = test {
                let mut ways = std::mem::take(&mut self.program.switches[switch as usize]);
                ways.iter_mut().for_each(|(_, label)| *label = self.copy(*label, Arrival::Afresh));
                self.program.switches[switch as usize] = ways;
                continue;
            }
            let original = self.plain[self.originals[index] as usize].test;
            self.program.steps[index].next = [0, 1, 2].map(|outcome| {
                let following = self.plain.get(next[outcome] as usize).map(|step| step.test);
                let has_number = outcome < 2 && following == Some(original) && is_worth_keeping(original);
                let arrival = match (test, following) {
                    (Test::AnyCommand(_), _) if outcome == 1 => Arrival::AmongCommands,
                    (Test::Command(_), Some(Test::Command(_))) if outcome == 0 => Arrival::AmongCommands,
                    (Test::Again, _) if has_number => Arrival::AmongCases,
                    _ if has_number => Arrival::WithNumber,
                    _ => Arrival::Afresh,
                };
                self.copy(next[outcome], arrival)
            });
        }
        self.program
    }

    /// The new step still leads to plain labels.
    fn copy(&mut self, label: Label, arrival: Arrival) -> Label {
        let Some(&step) = self.plain.get(label as usize) else { return label };
        if let Some(known) = self.labels[label as usize][arrival as usize] {
            return known;
        }
        let step = match arrival {
            Arrival::Afresh => self.any_command(label).unwrap_or(step),
            Arrival::AmongCommands => step,
            Arrival::WithNumber if let Some(switch) = self.switch(label) => switch,
            Arrival::WithNumber | Arrival::AmongCases => Step { test: Test::Again, ..step },
        };
        self.originals.push(label);
        let copy = push(&mut self.program.steps, step);
        self.labels[label as usize][arrival as usize] = Some(copy);
        copy
    }

    /// If none of a run of commands is true, it goes to where they all lead.
    fn any_command(&mut self, first: Label) -> Option<Step> {
        let (mut names, mut count, mut end) = (CommandSet::default(), 0, first);
        while let Some(&Step { test: Test::Command(name), next, .. }) =
            self.plain.get(end as usize).filter(|_| count < COMMANDS_AT_ONCE[1])
        {
            names.insert(name);
            (count, end) = (count + 1, next[0]);
        }
        let test =
            (count >= COMMANDS_AT_ONCE[0]).then(|| Test::AnyCommand(push(&mut self.program.command_sets, names)))?;
        Some(Step { test, range: WholeRange::TRUE, next: [end, first, END] })
    }

    fn switch(&mut self, first: Label) -> Option<Step> {
        let reading = self.plain[first as usize].test;
        let case = |label: Label| self.plain.get(label as usize).filter(|step| step.test == reading);
        std::iter::successors(case(first), |step| case(step.next[0]).or(case(step.next[1])))
            .nth(CASES_AT_ONCE[0] - 1)?;
        // Each part is some numbers, where they have got to, and by how many tests. The lowest is taken first.
        let (mut ways, mut parts): (Switch, _) = (Vec::new(), vec![([i32::MIN, i32::MAX], first, 0)]);
        for _ in 0..4 * CASES_AT_ONCE[1] {
            let Some(([low, mut last], mut label, mut depth)) = parts.pop() else { break };
            while let Some(Step { range, next, .. }) = case(label).filter(|_| depth < CASES_AT_ONCE[1]) {
                let end = if low < range.low {
                    range.low - 1
                } else if low <= range.high() {
                    range.high()
                } else {
                    last
                };
                if end < last {
                    parts.push(([end + 1, last], label, depth));
                    last = end;
                }
                (label, depth) = (next[usize::from(range.contains(low))], depth + 1);
            }
            ways.pop_if(|(_, earlier)| *earlier == label);
            ways.push((last, label));
        }
        let test = parts.is_empty().then(|| Test::Switch(push(&mut self.program.switches, ways)))?;
        Some(Step { test, range: WholeRange::TRUE, next: [END; 3] })
    }
}

/// Whether it is a reading that the next step may take over.
fn is_worth_keeping(test: Test) -> bool {
    use Test::*;
    test.may_give_bottom()
        || matches!(test, Variable(_) | StateNo | Time | Query(_) | IsHelper(_) | NumHelper(_) | Count(..))
}
